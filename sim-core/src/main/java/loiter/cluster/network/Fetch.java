package loiter.cluster.network;

/**
 * A reader's slice of some {@link Sources}, as two flows: one out of the sources and one into the reader's host. They
 * are not held in step, because a reader that waits for one busy source can fetch from the others meanwhile.
 */
public abstract class Fetch {
    final Flow sending = new Half();
    final Flow receiving = new Half();

    /** Called when the last byte has arrived. */
    protected abstract void finished();

    /** Stops it, if it is moving, without a call of {@link #finished}. */
    public final void cancel() {
        sending.cancel();
        receiving.cancel();
    }

    private final class Half extends Flow {
        @Override
        protected void finished() {
            if (!sending.isMoving() && !receiving.isMoving()) {
                Fetch.this.finished();
            }
        }
    }
}
