package io.ringsort.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a script that completes commands and flags in bash or zsh.",
        footer = {"%nExample:", "  source <(ringsort completion)"})
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        CommandLine all = Main.commandLine();
        all.getOut().print(AutoComplete.bash(all.getCommandName(), all));
        all.getOut().flush();
    }
}
