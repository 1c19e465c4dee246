package io.ringsort.mapreduce;

/** A job that has been submitted. Any thread may use it. Ringsort implements it; later releases may add methods. */
public interface JobHandle {
    /** Returns how much of the input has been mapped, from 0 to 1. */
    double mapProgress();

    /** Returns how much of the reducers' work is done, from 0 to 1. A map-only job has 1 once it has succeeded. */
    double reduceProgress();

    /** Returns the counts so far. Those of running tasks lag a little. The last ones stay once the job has ended. */
    Counters counters();

    /** Returns whether the job has ended, one way or another, and has cleaned up. */
    boolean isDone();

    /**
     * Asks the job to stop, and returns at once. A job that has begun to commit may succeed all the same, as a local one
     * does: {@link #await} returns if the output was committed, and throws if it was not.
     */
    void cancel();

    /**
     * Waits until the job has ended and has cleaned up. An interrupt cancels the job; the wait then goes on until it has
     * stopped, and the thread stays interrupted.
     *
     * @throws JobException if the job failed
     * @throws io.ringsort.buffer.CancelledException if it was cancelled
     */
    JobResult await();
}
