package org.splitpen.store.hsm;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.store.hsm.Cryptoki.Op;

/** A SoftHSM 2 token that lives in a folder of its own. */
public final class SoftHsm {
  private static final List<String> PLACES =
      List.of(
          "/usr/lib/softhsm/libsofthsm2.so",
          "/usr/lib64/pkcs11/libsofthsm2.so",
          "/usr/local/lib/softhsm/libsofthsm2.so");
  public static final String TOKEN_FILE = "token.object";

  public static final String SETTINGS = "SOFTHSM2_CONF";
  private static final int LABEL_BYTES = 32;

  private final Path folder;

  public SoftHsm(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  public Path settingsFile() {
    return folder.resolve("softhsm2.conf");
  }

  public static boolean isInstalled() {
    return PLACES.stream().map(Path::of).anyMatch(Files::exists);
  }

  public static Path systemModule() {
    return PLACES.stream()
        .map(Path::of)
        .filter(Files::exists)
        .findFirst()
        .orElseThrow(() ->
            new Problem(
                ProblemType.HSM_UNAVAILABLE,
                "SoftHSM 2 is not installed",
                "install it (Debian: softhsm2), or name another module in the HSM's URI"));
  }

  /** Makes the token. Its security officer's PIN is thrown away: nobody can reset the user's. */
  public void createToken(String label, String pin) {
    SafeFiles.createPrivateFolder(folder.resolve("tokens"));
    var module = new Cryptoki(systemModule());
    byte[] officer = newPin().getBytes(UTF_8);
    try (var memory = new Scratch()) {
      initialise(module);
      byte[] padded = (label + " ".repeat(LABEL_BYTES - label.length())).getBytes(UTF_8);
      long slot = module.tokens().getFirst().slot();
      long officerPin = memory.bytes(officer).address();
      module.call(Op.C_InitToken, slot, officerPin, officer.length, memory.bytes(padded).address());
      var session = new Session(module, slot);
      session.login(Ck.CKU_SO, officer);
      session.initPin(pin.getBytes(UTF_8));
    } catch (Cryptoki.Failure e) {
      throw new Problem(
          ProblemType.HSM_UNAVAILABLE,
          "cannot make a SoftHSM token in %s: %s".formatted(folder, e.getMessage()),
          "check the folder's permissions and the free space");
    } finally {
      module.finalise();
    }
  }

  public static String newPin() {
    byte[] bytes = new byte[16];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /** A login rewrites the token's file, and a process that starts meanwhile finds no token. */
  <T> T inTurn(Supplier<T> login) {
    var _ = tokens();
    Path lock = folder.resolve("login.lock");
    synchronized (SoftHsm.class) {
      try (var file = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          var _ = file.lock()) {
        guardTokenFiles();
        return login.get();
      } catch (IOException e) {
        throw Problem.badFile("lock", lock, e);
      }
    }
  }

  /** SoftHSM syncs nothing, and a key must outlast a power cut once a peer counts on it. */
  <T> T durably(Supplier<T> creation) {
    try {
      Set<Path> before = objects();
      T made = creation.get();
      for (Path file : objects()) {
        if (!before.contains(file)) {
          sync(file);
        }
      }
      return made;
    } catch (IOException e) {
      throw new Problem(
          ProblemType.HSM_UNAVAILABLE,
          "cannot sync the SoftHSM token in %s: %s".formatted(folder, e.getMessage()),
          "check its disk");
    }
  }

  private static void sync(Path object) throws IOException {
    try {
      SafeFiles.sync(object);
      SafeFiles.sync(requireNonNull(object.getParent()));
    } catch (NoSuchFileException _) {
      // It was a replica's, and is destroyed already.
    }
  }

  private Set<Path> objects() throws IOException {
    var objects = new HashSet<Path>();
    try (var all = Files.newDirectoryStream(tokens(), Files::isDirectory)) {
      for (Path token : all) {
        try (var files = Files.newDirectoryStream(token, it -> it.toString().endsWith(".object"))) {
          files.forEach(objects::add);
        }
      }
    }
    return objects;
  }

  /** A login empties that file first, so a kill at that moment would lose the whole token. */
  private void guardTokenFiles() throws IOException {
    try (var all = Files.newDirectoryStream(tokens(), it -> Files.exists(it.resolve(TOKEN_FILE)))) {
      for (Path token : all) {
        Path file = token.resolve(TOKEN_FILE);
        Path spare = folder.resolve(token.getFileName() + ".spare");
        if (Files.size(file) > 0) {
          SafeFiles.writePrivate(spare, SafeFiles.read(file));
          Files.setOwner(spare, Files.getOwner(file));
        } else if (Files.exists(spare)) {
          SafeFiles.rewritePrivate(file, SafeFiles.read(spare));
        }
      }
    }
  }

  private Path tokens() {
    Path tokens = folder.resolve("tokens");
    if (!Files.isDirectory(tokens)) {
      throw new Problem(
          ProblemType.HSM_UNAVAILABLE,
          "the HSM is gone: there is no SoftHSM token in " + folder,
          "put that folder back; the shares cannot be unsealed without it");
    }
    return tokens;
  }

  /** Starts the module on this folder, which it learns of only through its environment. */
  void initialise(Cryptoki module) {
    Path tokens = tokens();
    if (Pattern.compile("[#=\r\n]").matcher(tokens.toString()).find()) {
      throw new Problem(
          ProblemType.BAD_FILE,
          "SoftHSM cannot use %s, whose path has '#', '=' or a line break".formatted(folder),
          "choose a folder without");
    }
    // Written each time, since it needs an absolute path and the folder may have moved.
    Path settings = settingsFile();
    String text = "directories.tokendir = " + tokens + "\nlog.level = ERROR\n";
    if (!Files.exists(settings) || !text.equals(new String(SafeFiles.read(settings), UTF_8))) {
      SafeFiles.writePrivate(settings, text.getBytes(UTF_8));
    }
    synchronized (SoftHsm.class) {
      setenv(SETTINGS, settings.toString());
      try {
        module.initialise();
      } finally {
        // A token that a URI names is found through the user's settings, or else the system's.
        String users = System.getenv(SETTINGS);
        if (users == null) {
          unsetenv(SETTINGS);
        } else {
          setenv(SETTINGS, users);
        }
      }
    }
  }

  private static void setenv(String name, String value) {
    try (var arena = Arena.ofConfined()) {
      Libc.call(
          "setenv",
          FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_INT),
          arena.allocateFrom(name),
          arena.allocateFrom(value),
          1);
    }
  }

  private static void unsetenv(String name) {
    try (var arena = Arena.ofConfined()) {
      Libc.call("unsetenv", FunctionDescriptor.ofVoid(ADDRESS), arena.allocateFrom(name));
    }
  }

  /** SoftHSM syncs none of its files, and a URI does not say where they are. */
  public static void syncEveryToken() {
    Libc.call("sync", FunctionDescriptor.ofVoid());
  }
}
