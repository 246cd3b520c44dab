package org.splitpen.cli.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.config.ConfigFile;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Words;
import org.splitpen.cli.shell.Destination;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code splitpen config}. */
@Command(
    name = "config",
    description = "Carry a party's clients, policies and pins to a new machine.",
    footer = "  splitpen config export --out coordinator.config.json")
public final class ConfigCommands {
  record Exported(
      String file, int clients, int peers, int committees, int policies, String words) {}

  private final Invocation call;

  private ConfigCommands(Invocation call) {
    this.call = call;
  }

  public static CommandLine commandLine(Invocation call) {
    return new CommandLine(new ConfigCommands(call))
        .addSubcommand(new ApplyCommand(call))
        .addSubcommand(new ConfirmCommand(call));
  }

  @Command(
      description = {
        "Print this party's clients, policies and pins as a signed file.",
        "It holds no secret. Export it again whenever they change, and keep it with the kit."
      },
      footer = "  splitpen config export --out coordinator.config.json")
  void export(
      @Option(
              names = "--out",
              paramLabel = "FILE",
              description = "Write it here. Default: standard output.")
          @Nullable Path out) {
    if (out != null) {
      Destination.check(out);
    }
    try (var party = call.connect()) {
      byte[] encoded = party.exportConfig().encode();
      ConfigFile file = ConfigFile.decode(encoded, "the party's answer");
      String words = Words.of(file.signer().fingerprint());
      if (out == null) {
        call.output().write(encoded);
      } else {
        SafeFiles.writePublic(out, encoded);
        call.done(
            new Exported(
                out.toString(),
                file.clients().size(),
                file.peers().size(),
                file.committees().size(),
                file.policies().size(),
                words),
            "Wrote %s (clients: %d, peers: %d, committees: %d, policies: %d)."
                .formatted(
                    out,
                    file.clients().size(),
                    file.peers().size(),
                    file.committees().size(),
                    file.policies().size()));
      }
      call.note(
          "config apply will ask for this party's words. Write them down, apart from the file: "
              + words);
      call.note("With them, write down the file's hash: " + Fingerprint.of(encoded));
    }
  }
}
