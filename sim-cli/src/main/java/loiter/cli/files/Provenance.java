package loiter.cli.files;

/**
 * What made a result.
 *
 * @param command as typed and quoted for a shell, less the options that cannot change a result
 */
public record Provenance(String command, String version) {}
