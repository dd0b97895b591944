package loiter.conf;

/** Where the partitions of a persisted RDD are kept, and in how many copies. */
public enum StorageLevel {
    MEMORY_ONLY(true, false, 1),
    MEMORY_ONLY_2(true, false, 2),
    MEMORY_ONLY_SER(true, false, 1),
    MEMORY_ONLY_SER_2(true, false, 2),
    MEMORY_AND_DISK(true, true, 1),
    MEMORY_AND_DISK_2(true, true, 2),
    MEMORY_AND_DISK_SER(true, true, 1),
    MEMORY_AND_DISK_SER_2(true, true, 2),
    DISK_ONLY(false, true, 1),
    DISK_ONLY_2(false, true, 2),
    DISK_ONLY_3(false, true, 3),
    OFF_HEAP(true, true, 1);

    private final boolean usesMemory;
    private final boolean usesDisk;
    private final int copies;

    StorageLevel(boolean usesMemory, boolean usesDisk, int copies) {
        this.usesMemory = usesMemory;
        this.usesDisk = usesDisk;
        this.copies = copies;
    }

    public boolean usesMemory() {
        return usesMemory;
    }

    public boolean usesDisk() {
        return usesDisk;
    }

    public int copies() {
        return copies;
    }
}
