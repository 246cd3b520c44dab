package org.splitpen.cli.keys;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.client.Patience;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen key create}. */
@Command(
    name = "create",
    description = "Have the coordinator and its cosigner make a key that neither holds.",
    footer = "  splitpen key create web --curve P-256")
final class CreateCommand implements Runnable {
  @Parameters(
      paramLabel = "KEY",
      description = "Its name, and PKCS#11 label: any text of up to 128 bytes.")
  String name = "";

  @Option(
      names = "--curve",
      paramLabel = "CURVE",
      description = "P-256 (the default), P-384, P-521 or secp256k1.")
  @Nullable String curve;

  @Option(
      names = "--protocol",
      paramLabel = "NAME",
      converter = ProtocolName.class,
      description = ProtocolName.CHOICES + " A key of blind makes blind signatures, and no ECDSA.")
  @Nullable String protocol;

  @Option(
      names = "--cosigner",
      paramLabel = "NAME",
      description = "A peer that will hold a share. Default: the only one paired.")
  @Nullable List<String> cosigners;

  @Option(
      names = "--committee",
      paramLabel = "NAME",
      description = "Who can bring its shares back. Default: the only one added for that curve.")
  @Nullable String committee;

  @Option(names = "--if-missing", description = "Succeed if the key is already there.")
  boolean ifMissing;

  private final Invocation call;

  CreateCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    Names.checked("the key's name", name);
    String chosen = curve == null ? null : Curve.named(curve).toString();
    var order = new NewKey(name, chosen, protocol, cosigners, committee);
    try (var party =
        new PartyClient(call.profiles().readFor(PartyRole.COORDINATOR, "key create"))) {
      if (keeps(party, order)) {
        return;
      }
      try {
        KeyView key = Patience.awaitingMaterial(() -> party.createKey(order), Keys.progress(call));
        call.report(key, KeyCommands.describe(key));
      } catch (Problem problem) {
        // Another run of the same script may have won the race.
        if (problem.type() != ProblemType.NAME_TAKEN || !keeps(party, order)) {
          throw problem;
        }
      }
    }
  }

  private boolean keeps(PartyClient party, NewKey order) {
    KeyView key = ifMissing ? party.keyNamed(name).orElse(null) : null;
    if (key == null || key.deleteAt() != null) {
      return false;
    }
    if (!key.curve().equals(requireNonNullElse(order.curve(), key.curve()))
        || !key.protocol().equals(requireNonNullElse(order.protocol(), key.protocol()))) {
      throw new Problem(
          ProblemType.NAME_TAKEN,
          "the key \"%s\" is already there, but on %s with %s"
              .formatted(name, key.curve(), key.protocol()),
          "choose another name");
    }
    call.note("The key %s is already there; nothing was changed.".formatted(name));
    call.report(key, KeyCommands.describe(key));
    return true;
  }
}
