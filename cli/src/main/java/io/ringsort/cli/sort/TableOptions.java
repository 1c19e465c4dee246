package io.ringsort.cli.sort;

import static java.util.Objects.requireNonNull;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.table.Table;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.Encodings;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.plan.TablePlan;
import io.ringsort.table.internal.sort.Watcher;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The flags that say how a table is written and how its rows compare, as calls of {@link Table}. */
final class TableOptions {
    /** Those that mean nothing to plain lines. */
    static final List<Flag> FLAGS = Flag.range(Flag.BY, Flag.NULL);

    private final Flags flags;
    private final UnaryOperator<String> ownValue;

    /** @param ownValue picks this table's part of a value that may have one for each of two, or nothing */
    TableOptions(Flags flags, UnaryOperator<String> ownValue) {
        this.flags = flags;
        this.ownValue = ownValue;
    }

    static Flag kind(Flags flags) {
        return flags.has(Flag.JSON_LINES) ? Flag.JSON_LINES : Flag.CSV;
    }

    /** @param csv the syntax, unless the flags say JSON */
    TablePlan describe(List<Input> inputs, Syntax csv, Watcher watcher) {
        refuseContradictions();
        TablePlan table = new TablePlan(
                        () -> inputs, flags.has(Flag.JSON_LINES) ? Syntax.LINES : csv, letters(), watcher)
                .settings(ResourceOptions.of(flags));
        for (Map.Entry<Flag, String> given : flags.given()) {
            table = apply(given.getKey(), given.getValue(), table);
        }
        return table;
    }

    private TablePlan apply(Flag flag, String value, TablePlan table) {
        return switch (flag) {
            case BY -> table.by(value);
            case HEADER, NO_HEADER -> table.header(flag == Flag.HEADER);
            case RAGGED -> table.ragged();
            case QUOTES, NO_QUOTES -> table.quotes(flag == Flag.QUOTES);
            case BACKSLASH_ESCAPES -> table.backslashEscapes();
            case DECIMAL_COMMA -> table.decimalComma();
            case THOUSANDS -> table.thousands();
            case NULL -> table.nulls(value);
            case SEPARATOR -> table.separator(only(flag));
            case LOCALE -> table.locale(only(flag));
            case ENCODING -> isLeftOut(value) ? table : table.encoding(Encodings.named(ownValue.apply(only(flag))));
            case SKIP -> isLeftOut(value) ? table : table.skip(lines(flag));
            case SUBHEADER -> isLeftOut(value) ? table : table.subheader(lines(flag));
            case FOOTER -> isLeftOut(value) ? table : table.footer(lines(flag));
            default -> table;
        };
    }

    private String only(Flag flag) {
        return requireNonNull(flags.only(flag));
    }

    /** As the right side is in {@code --skip 2=}. */
    private boolean isLeftOut(String value) {
        return !value.isEmpty() && ownValue.apply(value).isEmpty();
    }

    private int lines(Flag flag) {
        String value = ownValue.apply(only(flag));
        if (!value.matches("\\d{1,9}")) {
            throw new CommandException(flag + " takes a number of lines from 0, not '" + value + "'");
        }
        return Integer.parseInt(value);
    }

    private void refuseContradictions() {
        flags.refuseTogether(
                Flag.JSON_LINES,
                Flag.CSV,
                Flag.SEPARATOR,
                Flag.HEADER,
                Flag.NO_HEADER,
                Flag.RAGGED,
                Flag.SUBHEADER,
                Flag.QUOTES,
                Flag.NO_QUOTES,
                Flag.BACKSLASH_ESCAPES);
        flags.refuseTogether(Flag.NO_HEADER, Flag.HEADER, Flag.SUBHEADER);
        flags.refuseTogether(Flag.NO_QUOTES, Flag.QUOTES, Flag.BACKSLASH_ESCAPES);
    }

    private String letters() {
        String letters = new OrderOptions(flags).letters().replace("b", ""); // a cell's blanks never count
        String others = letters.replaceAll("[nfhVr]", "");
        if (!others.isEmpty()) {
            throw new CommandException(kind(flags) + " and -" + others + " cannot be combined");
        }
        return letters;
    }
}
