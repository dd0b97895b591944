package loiter.event;

/** An application, numbered in order of declaration. */
public record AppInfo(int index, String name, double coresPerTask) {}
