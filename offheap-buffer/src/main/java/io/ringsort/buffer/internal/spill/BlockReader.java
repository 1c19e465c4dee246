package io.ringsort.buffer.internal.spill;

/** One thread's means of reading spill files, which all the runs that it merges share. */
public record BlockReader(BlockCodec codec, Windows windows) {}
