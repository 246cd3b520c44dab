package org.splitpen.cli.keys;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.certs.CertificateView;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.cli.certs.Expiry;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Quoting;
import org.splitpen.cli.shell.Table;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen key}. */
@Command(
    name = "key",
    description = "Make, import, show, refresh, stop and delete keys.",
    footer = "  splitpen key create web")
public final class KeyCommands {
  private static final String KEY = "The key's name.";
  private static final String ALL = "Every key of this party.";

  private final Invocation call;

  private KeyCommands(Invocation call) {
    this.call = call;
  }

  public static CommandLine commandLine(Invocation call) {
    return new CommandLine(new KeyCommands(call))
        .addSubcommand(new CreateCommand(call))
        .addSubcommand(new ImportCommand(call))
        .addSubcommand(new RefreshCommand(call));
  }

  @Command(description = "List the keys that this client can see.", footer = "  splitpen key list")
  void list() {
    try (var party = call.connect()) {
      var keys = party.keys();
      var table =
          new Table().row("NAME", "CURVE", "STATE", "BACKUP", "ORIGIN", "CREATED", "CERTIFICATE");
      for (KeyView key : keys) {
        table.row(
            key.name(),
            key.curve(),
            stateOf(key),
            backupOf(key),
            originOf(key),
            key.created(),
            certificateOf(key));
      }
      call.report(keys, table.drain());
    }
  }

  @Command(description = "Show one key.", footer = "  splitpen key show web --json")
  void show(@Parameters(paramLabel = "KEY", description = KEY) String name) {
    KeyView key = fetch(name);
    call.report(key, describe(key));
  }

  @Command(
      name = "public",
      description = "Print a key's public key, as PEM.",
      footer = "  splitpen key public web > web.pub")
  void publicKey(
      @Parameters(paramLabel = "KEY", description = KEY) String name,
      @Option(names = "--ssh", description = "As a line of authorized_keys.") boolean ssh) {
    KeyView key = fetch(name);
    print(ssh ? "ssh" : "pem", ssh ? KeyForms.publicSsh(key) : KeyForms.publicPem(key));
  }

  @Command(
      description = "Print the pkcs11: URI by which tools find a key.",
      footer = "  splitpen key uri web --pem > web.key")
  void uri(
      @Parameters(paramLabel = "KEY", description = KEY) String name,
      @Option(
              names = "--pem",
              description = "As a key file for nginx and others. It holds no secret.")
          boolean pem) {
    String label = fetch(name).requireEcdsa().name();
    print(pem ? "pem" : "uri", pem ? KeyForms.uriPem(label) : KeyForms.uri(label));
  }

  @Command(
      description = "Stop a key at once. Either party can, without the other.",
      footer = "  splitpen key disable web")
  void disable(
      @Parameters(arity = "0..1", paramLabel = "KEY", description = KEY) @Nullable String name,
      @Option(names = "--all", description = ALL) boolean all) {
    setEnabled(name, all, false);
  }

  @Command(
      description =
          "Let a key sign again, at the party that stopped it. This calls its deletion off, unless by --all.",
      footer = "  splitpen key enable web")
  void enable(
      @Parameters(arity = "0..1", paramLabel = "KEY", description = KEY) @Nullable String name,
      @Option(names = "--all", description = ALL) boolean all) {
    setEnabled(name, all, true);
  }

  @Command(
      description = {
        "Disable a key, and destroy this party's share of it after 7 days.",
        "Until then, key enable calls that off. Each party's administrator deletes that party's share."
      },
      footer = "  splitpen key delete web")
  void delete(@Parameters(paramLabel = "KEY", description = KEY) String name) {
    try (var party = call.connect()) {
      String id = Keys.named(party, name).id();
      call.confirm(
          "the key %s stops signing now, and its share here is destroyed in 7 days"
              .formatted(name));
      KeyView key = party.deleteKey(id);
      call.done(
          key,
          "The key %s is %s. Until then, splitpen key enable %s keeps it."
              .formatted(name, stateOf(key), Quoting.shell(name)));
      call.note(
          "The other party keeps its share until its administrator deletes it too, and older kits keep both.");
    }
  }

  @Command(
      description = {
        "Let a frozen lindell17 key sign again, at the cost of one from its lifetime budget of 8.",
        "Its cosigner may have learnt some bits of the coordinator's share. key refresh --protocol xue-ot is the safer way."
      },
      footer = "  splitpen key unfreeze web")
  void unfreeze(@Parameters(paramLabel = "KEY", description = KEY) String name) {
    try (var party =
        new PartyClient(call.profiles().readFor(PartyRole.COORDINATOR, "key unfreeze"))) {
      KeyView key = party.act(Keys.named(party, name).id(), "unfreeze");
      call.done(
          key,
          "The key %s is %s. Its protocol is %s.".formatted(name, stateOf(key), protocolOf(key)));
    }
  }

  static String describe(KeyView key) {
    return new Table()
        .row("name", key.name())
        .row("id", key.id())
        .row("curve", key.curve())
        .row("protocol", protocolOf(key))
        .row("epoch", key.epoch())
        .row("state", stateOf(key))
        .row(
            "holders",
            key.holders().stream().map(KeyView.HolderView::name).collect(Collectors.joining(", ")))
        .row("backup", backupOf(key))
        .row("origin", originOf(key))
        .row("created", key.created())
        .row("CKA_ID", key.ckaId())
        .row("certificate", subjectOf(key) + requireNonNullElse(certificateOf(key), ""))
        .drain();
  }

  private void setEnabled(@Nullable String name, boolean all, boolean enabled) {
    Keys.requireOneOrAll(name, all);
    try (var party = call.connect()) {
      var changed = new ArrayList<KeyView>();
      for (KeyView key : Keys.oneOrAll(party, name)) {
        changed.add(all && key.deleteAt() != null ? key : party.setEnabled(key.id(), enabled));
        call.note(
            "The key %s is %s at this party.".formatted(key.name(), stateOf(changed.getLast())));
      }
      call.report(all ? changed : changed.getFirst(), "");
    }
  }

  private KeyView fetch(String name) {
    try (var party = call.connect()) {
      return Keys.named(party, name);
    }
  }

  private void print(String form, String text) {
    call.report(Map.of(form, form.equals("pem") ? text : text.stripTrailing()), text);
  }

  private static String stateOf(KeyView key) {
    if (key.deleteAt() != null) {
      return "disabled, to be deleted at " + key.deleteAt();
    }
    String state = key.enabled() ? "enabled" : "disabled";
    return key.standing() != null && key.standing().frozen() ? state + ", frozen" : state;
  }

  private static String protocolOf(KeyView key) {
    KeyView.ProtocolView standing = key.standing();
    if (standing == null) {
      return key.protocol();
    }
    return key.protocol()
        + (standing.experimental() ? ", experimental" : "")
        + (standing.detail() == null ? "" : "; " + standing.detail());
  }

  private static @Nullable String certificateOf(KeyView key) {
    return key.certificate() == null ? null : Expiry.cell(key.certificate(), Instant.now());
  }

  private static String subjectOf(KeyView key) {
    CertificateView certificate = key.certificate();
    return certificate == null || certificate.placeholder() ? "" : certificate.subject() + "; ";
  }

  private static String originOf(KeyView key) {
    return key.imported() ? "imported" : "generated";
  }

  private static String backupOf(KeyView key) {
    return key.backedUp() ? "backed up" : "no backup";
  }
}
