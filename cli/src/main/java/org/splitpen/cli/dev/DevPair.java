package org.splitpen.cli.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.enrolment.NewInvitation;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.peers.Pairing;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.shell.FreePorts;
import org.splitpen.cli.shell.Installation;
import org.splitpen.cli.shell.Quoting;
import org.splitpen.store.setup.Setup;

/** A folder with both parties in it. One command at a time has it open. */
final class DevPair implements AutoCloseable {
  private static final int PIN_BYTES = 12;

  private final ToolSetup tools;
  private final FileChannel lock;

  private DevPair(Path dir) {
    try {
      tools = new ToolSetup(Installation.ofThisProcess(), dir.toRealPath());
      lock =
          FileChannel.open(
              dir.resolve("dev.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      lock.lock();
    } catch (IOException e) {
      throw Problem.badFile("use", dir, e);
    }
  }

  static DevPair openOrCreate(Path dir) {
    if (!Files.isDirectory(dir)) {
      SafeFiles.createPrivateFolder(dir);
    }
    return new DevPair(dir);
  }

  static DevPair open(Path dir) {
    if (!Files.exists(dir.resolve("dev.lock"))) {
      throw new Problem(
          ProblemType.BAD_FILE,
          dir + " holds no dev pair",
          "check the path, or make one: splitpen dev up --dir " + Quoting.shell(dir));
    }
    return new DevPair(dir);
  }

  ToolSetup tools() {
    return tools;
  }

  DevParty party(PartyRole role) {
    return new DevParty(tools.dir(), role);
  }

  List<DevParty> parties() {
    return Stream.of(PartyRole.values()).map(this::party).toList();
  }

  /** Does whichever steps are left, so it also finishes a run that was interrupted. */
  void up() {
    parties().stream().filter(party -> !party.folder().isInitialised()).forEach(this::init);
    SafeFiles.writePublic(tools.opensslFile(), tools.opensslConfiguration().getBytes(UTF_8));
    start(parties(), this::pair);
  }

  void start(PartyRole role) {
    start(List.of(party(role)), () -> {});
  }

  /** If anything fails, the servers that this call started are stopped again. */
  private void start(List<DevParty> parties, Runnable then) {
    var launches = new ArrayList<DevParty.Launch>();
    try {
      parties.forEach(party -> party.launch(tools.installation()).ifPresent(launches::add));
      launches.forEach(DevParty.Launch::awaitReady);
      then.run();
    } catch (RuntimeException e) {
      launches.forEach(DevParty.Launch::undo);
      throw e;
    }
  }

  private void init(DevParty party) {
    var taken =
        parties().stream()
            .filter(it -> it.folder().isInitialised())
            .map(it -> it.folder().config())
            .flatMap(
                it -> Stream.concat(Stream.of(it.listenAddress()), it.monitorAddress().stream()))
            .map(InetSocketAddress::getPort)
            .toList();
    int own = FreePorts.pick(port -> !taken.contains(port));
    String url = "https://127.0.0.1:" + own;
    String monitor = "127.0.0.1:" + FreePorts.pick(port -> port != own && !taken.contains(port));
    String pin = party.role() == PartyRole.COORDINATOR ? pin() : null;
    Setup.init(
        new Setup.Options(
            party.role(), party.path(), null, null, url, null, monitor, null, null, null, pin));
  }

  private String pin() {
    if (!Files.exists(tools.pinFile())) {
      byte[] bytes = new byte[PIN_BYTES];
      new SecureRandom().nextBytes(bytes);
      SafeFiles.writePrivate(
          tools.pinFile(), (HexFormat.of().formatHex(bytes) + "\n").getBytes(UTF_8));
    }
    return SafeFiles.readPin(tools.pinFile());
  }

  private void pair() {
    try (var coordinator = administrator(PartyRole.COORDINATOR)) {
      if (coordinator.peers().isEmpty()) {
        try (var cosigner = administrator(PartyRole.COSIGNER)) {
          // Replacing, in case an interrupted run got as far as the cosigner.
          var order =
              new NewInvitation("coordinator", Role.COORDINATOR, null, null, null, null, true);
          coordinator.pair(new Pairing(cosigner.invite(order).invitation(), null, null));
        }
      }
    }
  }

  private PartyClient administrator(PartyRole role) {
    return new PartyClient(Profile.read(party(role).folder().adminProfile()));
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
