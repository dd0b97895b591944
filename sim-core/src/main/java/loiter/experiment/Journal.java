package loiter.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import loiter.metrics.Summary;
import loiter.scenario.InputException;

/**
 * A runner that notes each finished run in a file, so that an experiment which was stopped carries on from there.
 *
 * <p>A line holds a run's key, its summary and a digest of both. The key digests all that decides the result, so a run
 * is never reused for another input, version or policy jar, and a line that a crash tore is simply not found.
 */
public final class Journal implements Runner {
    private static final String HEADER = "Finished runs of an unfinished Loiter experiment";
    private static final ObjectInputFilter SUMMARIES_ONLY = ObjectInputFilter.Config.createFilter(
            "loiter.metrics.*;loiter.event.JobOutcome;java.lang.Enum;java.lang.Object;java.util.CollSer;"
                    + "java.util.ImmutableCollections$*;!*");

    private final Path file;
    private final String code;
    private final Runner runner;
    private final Map<String, String> noted = new HashMap<>();
    private final IdentityHashMap<Setup, String> setupKeys = new IdentityHashMap<>();
    private int reused;

    private Journal(Path file, String code, Runner runner) {
        this.file = file;
        this.code = code;
        this.runner = runner;
    }

    /**
     * Reads the file if it is there. It is made, with its folder, when the first run finishes.
     *
     * @param jars the code that decides results: Loiter's own, and the policies'
     * @param runner does the runs that the file lacks
     */
    public static Journal open(Path file, String version, List<Path> jars, Runner runner) {
        try {
            StringBuilder code = new StringBuilder(version);
            for (Path jar : jars) {
                code.append(' ').append(digest(Files.readAllBytes(jar)));
            }
            Journal journal = new Journal(file, code.toString(), runner);
            if (Files.exists(file)) {
                journal.read();
            }
            return journal;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void read() throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8);
        if (!text.startsWith(HEADER) && !HEADER.startsWith(text)) {
            throw new InputException(
                    file.toString(), "Loiter did not write this file, and needs its name; move it away");
        }
        text.lines().map(line -> line.split(" ", -1)).forEach(words -> {
            if (words.length == 3 && digest(words[0] + words[1]).equals(words[2])) {
                noted.put(words[0], words[1]);
            }
        });
    }

    @Override
    public void run(List<Run> runs, ObjIntConsumer<Summary> finished) {
        IntArrayList toDo = new IntArrayList();
        List<String> keys = runs.stream().map(this::keyOf).toList();
        for (int i = 0; i < runs.size(); i++) {
            String known = noted.get(keys.get(i));
            if (known == null) {
                toDo.add(i);
            } else {
                reused++;
                finished.accept(decode(known), i);
            }
        }
        if (!toDo.isEmpty()) {
            runner.run(toDo.intStream().mapToObj(runs::get).toList(), (summary, index) -> {
                append(keys.get(toDo.getInt(index)), summary);
                finished.accept(summary, toDo.getInt(index));
            });
        }
    }

    /** How many runs were taken from the file instead of being simulated. */
    public int reused() {
        return reused;
    }

    /** Removes the file. Call it once the experiment's results are safe. */
    public void delete() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String keyOf(Run run) {
        String setupKey = setupKeys.computeIfAbsent(run.setup(), setup -> {
            Setup.Text text = setup.text();
            return digest(code + "\n" + text.freeRemote() + "\n" + text.yaml());
        });
        return setupKey + "/" + run.seed() + "/" + run.by();
    }

    private void append(String key, Summary summary) {
        try {
            if (!Files.exists(file) || Files.size(file) < HEADER.length()) {
                Files.createDirectories(
                        Objects.requireNonNull(file.toAbsolutePath().getParent()));
                Files.writeString(file, HEADER);
            }
            String encoded = encode(summary);
            // The line end comes first, to close a line that a crash tore.
            Files.writeString(
                    file, "\n" + key + " " + encoded + " " + digest(key + encoded), StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String encode(Summary summary) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(summary);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    private Summary decode(String encoded) {
        try (ObjectInputStream in = new ObjectInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(encoded)))) {
            in.setObjectInputFilter(SUMMARIES_ONLY);
            return (Summary) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new InputException(
                    file.toString(), "cannot be read (" + e.getMessage() + "); delete it to start afresh");
        }
    }

    private static String digest(String text) {
        return digest(text.getBytes(UTF_8));
    }

    private static String digest(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
