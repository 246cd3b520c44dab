package org.splitpen.cli.setup;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.keys.Keys;
import org.splitpen.cli.shell.Host;
import org.splitpen.cli.shell.Installation;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen setup}. */
@Command(
    name = "setup",
    description = {
      "Write a tool's configuration for a key, and print the command that proves it.",
      "Everything goes into one folder. What belongs elsewhere is printed, for you to put there."
    },
    footer = "  splitpen setup nginx www")
public final class SetupCommands {
  static final class Arguments {
    @Parameters(paramLabel = "KEY", description = "The key's name.")
    String key = "";

    @Option(
        names = "--dir",
        paramLabel = "D",
        description = "The folder for the files. Default: ~/.config/splitpen/TOOL-KEY.")
    @Nullable Path dir;

    @Option(
        names = "--pin-file",
        paramLabel = "F",
        description =
            "Holds the client's PIN, if it has one. Default: SPLITPEN_PIN, which is saved as D/pin, then D/pin, then the terminal.")
    @Nullable Path pinFile;
  }

  private final Invocation call;

  public SetupCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = "For the openssl command, and other programs that use OpenSSL 3.",
      footer = "  splitpen setup openssl release --pin-file build-1.pin")
  void openssl(@Mixin Arguments arguments) {
    run(Tool.OPENSSL, arguments, OpensslTools::openssl);
  }

  @Command(
      description = "For nginx. Run it again after each splitpen cert import.",
      footer = "  splitpen setup nginx www --dir /etc/splitpen/www")
  void nginx(@Mixin Arguments arguments) {
    run(Tool.NGINX, arguments, OpensslTools::nginx);
  }

  @Command(
      description = "For haproxy. Run it again after each splitpen cert import.",
      footer = "  splitpen setup haproxy www --dir /etc/splitpen/www")
  void haproxy(@Mixin Arguments arguments) {
    run(Tool.HAPROXY, arguments, OpensslTools::haproxy);
  }

  @Command(
      description = "For logging in with ssh, and for issuing SSH certificates.",
      footer = "  splitpen setup ssh deploy")
  void ssh(@Mixin Arguments arguments) {
    run(Tool.SSH, arguments, SshTools::ssh);
  }

  @Command(
      description = "For signing git commits and tags.",
      footer = "  splitpen setup git commits")
  void git(@Mixin Arguments arguments) {
    run(Tool.GIT, arguments, SshTools::git);
  }

  @Command(
      description = "For jarsigner, and other programs that use SunPKCS11.",
      footer = "  splitpen setup java release")
  void java(@Mixin Arguments arguments) {
    run(Tool.JAVA, arguments, JavaTools::jarsigner);
  }

  private void run(Tool tool, Arguments arguments, Consumer<Setup> recipe) {
    Profile profile = call.profiles().readFor(PartyRole.COORDINATOR, "setup");
    if (profile.role() != Role.ADMIN && profile.role() != Role.SIGNER) {
      throw new Problem(
          ProblemType.WRONG_ROLE,
          "the client %s has the role %s, which cannot sign"
              .formatted(profile.client(), profile.role()),
          "give --profile with a signer's profile");
    }
    try (var party = new PartyClient(profile)) {
      KeyView key = Keys.named(party, arguments.key).requireEcdsa();
      tool.requireCurveOf(key);
      Path dir = arguments.dir == null ? defaultFolder(tool, key) : arguments.dir;
      var folder = new Folder(dir.toAbsolutePath().normalize(), tool, key.id());
      Owners.requireOursAlone(folder.dir());
      var pin = ToolPin.find(call.host(), profile, tool, arguments.pinFile, folder);
      var setup =
          new Setup(
              tool,
              key,
              party::keys,
              folder,
              pin,
              call.profiles().find().toAbsolutePath(),
              Installation.ofThisProcess());
      warnOfClient(setup, profile);
      recipe.accept(setup);
      // Judged once here, a wrong PIN cannot be tried by each worker until the client is locked.
      pin.value().ifPresent(party::login);
      folder.write(call::confirm, pin);
      var report = setup.report();
      report.warnings().forEach(it -> call.note("warning: " + it));
      call.report(report, report.describe());
    }
  }

  private static void warnOfClient(Setup setup, Profile profile) {
    Tool tool = setup.tool();
    if (tool.isServer() && profile.role() == Role.ADMIN) {
      setup.warn(
          "whoever breaks into %s will be an administrator; beyond a trial, give --profile with a signer's profile"
              .formatted(tool));
    }
    if (tool.isServer() && !Owners.weAreRoot()) {
      setup.warn(
          "a server that starts as root must not read files that you can change; for one, run this as root");
    }
    if (setup.key().card() != null) {
      setup.warn(
          "the key signs with its card; export SPLITPEN_CARD_PIN for %s and for prove"
              .formatted(tool));
    }
    if (setup.pin().isUnknownToTheToken() && !tool.usesOpenssl()) {
      setup.warn(
          "%s joined without a PIN, so %s will not send one; if it has one now, enrol it again with splitpen invite --replace --pin-file"
              .formatted(profile.client(), tool));
    }
  }

  private Path defaultFolder(Tool tool, KeyView key) {
    Host host = call.host();
    return host.variable("XDG_CONFIG_HOME")
        .filter(it -> it.startsWith("/"))
        .or(() -> host.variable("HOME").map(home -> home + "/.config"))
        .map(it -> Path.of(it, "splitpen", tool + "-" + Syntax.plainName(key)))
        .orElseThrow(() -> Problem.badRequest("HOME is not set", "name a folder with --dir"));
  }
}
