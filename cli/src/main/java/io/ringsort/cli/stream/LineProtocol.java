package io.ringsort.cli.stream;

/**
 * How a program's lines stand for records.
 *
 * @param input goes between the key and the value of a line that it reads
 * @param output ends the fields of a line that it writes
 * @param keyFields how many of those are the key. A line with no more is a key with an empty value
 */
record LineProtocol(Separator input, Separator output, int keyFields) {}
