package loiter.cluster.network;

/**
 * A reader's slice of some {@link Sources}, as two flows: one out of the sources and one into the reader's host. They
 * are not held in step, because a reader that waits for one busy source can fetch from the others meanwhile.
 */
public final class Fetch {
    final Flow sending = new Half();
    final Flow receiving = new Half();
    private final Runnable whenDone;

    public Fetch(Runnable whenDone) {
        this.whenDone = whenDone;
    }

    /** Stops it, if it is moving, without calling back. */
    public void cancel() {
        sending.cancel();
        receiving.cancel();
    }

    private final class Half extends Flow {
        @Override
        protected void finished() {
            if (!sending.isMoving() && !receiving.isMoving()) {
                whenDone.run();
            }
        }
    }
}
