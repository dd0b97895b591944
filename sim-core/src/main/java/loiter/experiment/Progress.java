package loiter.experiment;

/** Told how an experiment is getting on, one call at a time. */
@FunctionalInterface
public interface Progress {
    Progress SILENT = (done, planned) -> {};

    /** Tuning plans its runs as it goes, so there {@code planned} grows. */
    void update(int done, int planned);
}
