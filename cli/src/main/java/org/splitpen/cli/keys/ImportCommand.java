package org.splitpen.cli.keys;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.keyfile.KeySource;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.protocol.curve.SecretScalar;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen key import}. */
@Command(
    name = "import",
    description = {
      "Split an existing EC private key between the coordinator and its cosigner.",
      "It is split here, so neither sees it whole, and it is marked as imported for ever. You must know the cosigner by its identity file or its words; --yes does not stand for them."
    },
    footer = "  splitpen key import web web.key --cosigner-identity identity.json")
final class ImportCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "KEY",
      description = "Its name, and PKCS#11 label: any text of up to 128 bytes.")
  String name = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "SEC1 or PKCS#8, PEM or DER, encrypted or not. It is left as it is.")
  Path file = Path.of("");

  @Option(
      names = "--passphrase-file",
      paramLabel = "FILE",
      description = "For an encrypted key. Default: ask on the terminal.")
  @Nullable Path passphraseFile;

  @Option(
      names = "--cosigner-identity",
      paramLabel = "FILE",
      description =
          "The identity.json of a cosigner that will hold a share, from its own administrator. Default: the party of SPLITPEN_COSIGNER_PROFILE, or else ask for its words.")
  @Nullable List<Path> identities;

  @Option(
      names = "--cosigner",
      paramLabel = "NAME",
      description = "A peer that will hold a share. Default: the only one paired.")
  @Nullable List<String> cosigners;

  @Option(
      names = "--protocol",
      paramLabel = "NAME",
      converter = ProtocolName.class,
      description = ProtocolName.CHOICES)
  @Nullable String protocol;

  @Option(
      names = "--committee",
      paramLabel = "NAME",
      description = "Who can bring its shares back. Default: the only one added for that curve.")
  @Nullable String committee;

  @Option(names = "--if-missing", description = "Succeed if this key is there under this name.")
  boolean ifMissing;

  private final Invocation call;

  ImportCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    Names.checked("the key's name", name);
    Profile profile = call.profiles().readFor(PartyRole.COORDINATOR, "key import");
    try (SecretScalar x = new KeySource(call.host(), file, passphraseFile).read();
        var party = new PartyClient(profile)) {
      KeyView namesake = party.keyNamed(name).filter(it -> it.deleteAt() == null).orElse(null);
      if (namesake != null) {
        keep(namesake, x);
        return;
      }
      var confirmed =
          ConfirmedCosigners.of(
              call,
              party.peers(),
              requireNonNullElse(cosigners, List.of()),
              requireNonNullElse(identities, List.of()));
      var order = new NewKey(name, x.curve().id(), protocol, confirmed.names(), committee);
      List<String> holders =
          Stream.concat(Stream.of(profile.party().fingerprint()), confirmed.fingerprints().stream())
              .toList();
      KeyView key = new ImportRun(party.connection(), Keys.progress(call)).split(x, order, holders);
      call.report(key, KeyCommands.describe(key));
      call.note(
          "Whoever has %s, or a copy, can still sign without either party. Destroy them all once %s, and key public at the cosigner gives this key too."
              .formatted(file, key.backedUp() ? "a kit has this key" : "this key has a backup"));
    }
  }

  private void keep(KeyView namesake, SecretScalar x) {
    if (!namesake.publicKey().equals(HexFormat.of().formatHex(x.timesBase().encode()))) {
      throw new Problem(
          ProblemType.NAME_TAKEN,
          "there is already a key named %s, and it is not the one in %s".formatted(name, file),
          "choose another name");
    }
    if (!ifMissing) {
      throw new Problem(
          ProblemType.NAME_TAKEN,
          "the key in %s is already there as %s".formatted(file, name),
          "use it, or give --if-missing to make this a success");
    }
    call.note("The key %s is already there; nothing was changed.".formatted(name));
    call.report(namesake, KeyCommands.describe(namesake));
  }
}
