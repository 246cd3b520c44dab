package org.splitpen.cli.enrolment;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.Words;
import org.splitpen.api.policy.NewTrust;
import org.splitpen.api.policy.PolicyClient;
import org.splitpen.cli.keys.Keys;
import org.splitpen.cli.shell.HeardWords;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Pins;
import org.splitpen.cli.shell.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen client}. */
@Command(
    name = "client",
    description = "Manage who is enrolled at a party.",
    footer = "  splitpen client list")
public final class ClientCommands {
  private static final String NAME = "The client's name.";
  private static final String KEY = "The key's name.";

  private final Invocation call;

  public ClientCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = "List the clients, with their roles and keys.",
      footer = "  splitpen client list")
  void list() {
    try (var party = call.connect()) {
      var clients = party.clients();
      var table = new Table().row("NAME", "ROLE", "STATE", "PIN", "ENROLLED", "UNTIL", "KEYS");
      for (ClientView it : clients) {
        table.row(
            it.name(), it.role(), it.state(), it.hasPin(), it.enrolled(), it.until(), keysOf(it));
      }
      call.report(clients, table.drain());
    }
  }

  @Command(
      description = "Revoke a client for good, from its next request on.",
      footer = "  splitpen client revoke web-1")
  void revoke(@Parameters(paramLabel = "NAME", description = NAME) String name) {
    try (var party = call.connect()) {
      List<ClientView> clients = party.clients();
      Optional<ClientView> trusted = trusted(clients, name);
      if (trusted.isPresent() && enrolled(clients, name).filter(it -> !isRevoked(it)).isEmpty()) {
        untrust(party, trusted.get());
        return;
      }
      trusted.ifPresent(_ ->
          call.note(
              "A trusted client has this name too, and stays until splitpen client untrust."));
      ClientView client = named(party, name);
      if (isRevoked(client)) {
        call.done(client, name + " was already revoked.");
        return;
      }
      call.confirm("this revokes %s (%s) for good".formatted(name, client.role()));
      call.done(party.revoke(client.id()), name + " is revoked.");
    }
  }

  @Command(
      description = {
        "At a cosigner: pin a client of the coordinator, so that a policy can name it.",
        "It asks for the words that splitpen identity show gives the client's owner; --yes skips that, and the audit log says so."
      },
      footer = "  splitpen client trust build-1 build-1.identity.json")
  void trust(
      @Parameters(paramLabel = "NAME", description = "What this cosigner's policies call it.")
          String name,
      @Parameters(paramLabel = "IDENTITY", description = "What join wrote beside its profile.")
          Path file,
      @Option(names = "--replace", description = "Stop trusting another identity of that name.")
          boolean replace) {
    Identity identity = Identity.read(file);
    try (var party = new PartyClient(call.profiles().readFor(PartyRole.COSIGNER, "client trust"))) {
      var heard = HeardWords.unlessYes(call);
      if (!heard.areSkipped()) {
        heard.require(
            Words.of(identity.fingerprint()),
            "the client " + identity.name(),
            "Type the words of %s as its owner reads them: ".formatted(identity.name()));
      }
      var order = new NewTrust(name, identity, replace, !heard.areSkipped());
      call.done(
          new PolicyClient(party).trust(order),
          "%s is trusted. Name it under clients in a key's policy.".formatted(name));
    }
  }

  @Command(
      description = "At a cosigner: refuse a trusted client's requests, from the next one on.",
      footer = "  splitpen client untrust build-1")
  void untrust(@Parameters(paramLabel = "NAME", description = NAME) String name) {
    try (var party =
        new PartyClient(call.profiles().readFor(PartyRole.COSIGNER, "client untrust"))) {
      untrust(party, trusted(party.clients(), name).orElseThrow(() -> unknown(name)));
    }
  }

  private void untrust(PartyClient party, ClientView client) {
    new PolicyClient(party).untrust(client.id());
    call.done(
        Map.of("id", client.id(), "name", client.name()),
        "%s is no longer trusted. Keys whose policy here names no clients still sign for it."
            .formatted(client.name()));
  }

  @Command(description = "Let a signer use a key.", footer = "  splitpen client grant web-1 web")
  void grant(
      @Parameters(paramLabel = "NAME", description = NAME) String name,
      @Parameters(paramLabel = "KEY", description = KEY) String key,
      @Option(
              names = "--certs",
              description = "Record that it may replace the key's certificates too.")
          boolean certs) {
    try (var party = call.connect()) {
      var client = party.grant(named(party, name).id(), Keys.named(party, key).id(), certs);
      call.done(client, "%s may use the key %s.".formatted(name, key));
    }
  }

  @Command(
      description = "Take a key away from a signer.",
      footer = "  splitpen client ungrant web-1 web")
  void ungrant(
      @Parameters(paramLabel = "NAME", description = NAME) String name,
      @Parameters(paramLabel = "KEY", description = KEY) String key) {
    try (var party = call.connect()) {
      var client = party.ungrant(named(party, name).id(), Keys.named(party, key).id());
      call.done(client, "%s has no grant for the key %s.".formatted(name, key));
    }
  }

  @Command(
      description = "Set a client's PIN, and unlock it after wrong ones.",
      footer = "  splitpen client pin web-1 --pin-file new.pin")
  void pin(
      @Parameters(paramLabel = "NAME", description = NAME) String name,
      @Option(
              names = "--pin-file",
              paramLabel = "F",
              description = "Holds the new PIN. Default: SPLITPEN_PIN, then the terminal.")
          @Nullable Path pinFile) {
    var given = Pins.given(call.host(), pinFile);
    String source = given.isPresent() && pinFile == null ? ", from SPLITPEN_PIN" : "";
    try (var party = call.connect()) {
      String id = named(party, name).id();
      var client = party.setPin(id, given.orElseGet(() -> Pins.askForNew(call.host(), name)));
      call.done(client, "%s has a new PIN%s.".formatted(name, source));
    }
  }

  private static ClientView named(PartyClient party, String name) {
    return enrolled(party.clients(), name).orElseThrow(() -> unknown(name));
  }

  /** Revoked clients keep their names, so the one that is still enrolled comes first. */
  private static Optional<ClientView> enrolled(List<ClientView> clients, String name) {
    return clients.stream()
        .filter(it -> it.name().equals(name) && !it.state().equals(ClientView.TRUSTED))
        .min(Comparator.comparing(ClientCommands::isRevoked));
  }

  private static Optional<ClientView> trusted(List<ClientView> clients, String name) {
    return clients.stream()
        .filter(it -> it.name().equals(name) && it.state().equals(ClientView.TRUSTED))
        .findFirst();
  }

  private static Problem unknown(String name) {
    return new Problem(
        ProblemType.UNKNOWN_CLIENT,
        "no client is named \"%s\"".formatted(name),
        "see splitpen client list; one that was invited appears once it has joined");
  }

  private static boolean isRevoked(ClientView client) {
    return client.state().equals("revoked");
  }

  private static String keysOf(ClientView client) {
    if (client.role() == Role.ADMIN && !isRevoked(client)) {
      return "(all)";
    }
    return client.grants().stream()
        .map(grant -> grant.keyName() + (grant.certs() ? " (certs)" : ""))
        .collect(Collectors.joining(", "));
  }
}
