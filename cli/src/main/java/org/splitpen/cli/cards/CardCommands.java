package org.splitpen.cli.cards;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.cards.Card;
import org.splitpen.api.cards.CardClient;
import org.splitpen.api.cards.CardView;
import org.splitpen.api.cards.Cards;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.keys.Keys;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Pins;
import org.splitpen.cli.shell.Quoting;
import org.splitpen.cli.shell.Table;
import org.splitpen.protocol.card.CardStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen card}. */
@Command(
    name = "card",
    description = "Have a smart card sign in the cosigner's place.",
    footer = "  splitpen card enrol release")
public final class CardCommands {
  private static final String KEY = "The key's name.";

  /** {@code batch} is from a coordinator, and the last two are there if the card is in a reader. */
  record Report(
      String key,
      String fingerprint,
      @Nullable CardView batch,
      @Nullable Integer signatures,
      @Nullable Integer pinTries) {}

  private final Invocation call;

  public CardCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description = {
        "At the cosigner: pin the card in its reader for a key, and set the card's PIN.",
        "From then on the cosigner itself no longer signs with that key."
      },
      footer = "  splitpen card enrol release")
  void enrol(
      @Parameters(paramLabel = "KEY", description = KEY) String name,
      @Option(
              names = "--pin-file",
              paramLabel = "F",
              description =
                  "Holds the card's new PIN. Default: SPLITPEN_CARD_PIN, then the terminal.")
          @Nullable Path pinFile) {
    try (var party = atCosigner("card enrol");
        var readers = new Readers()) {
      KeyView key = Keys.named(party, name);
      String pin =
          pinFile == null
              ? CardPin.read(call.host(), () -> Pins.askForNew(call.host(), "the card"))
              : Pins.given(call.host(), pinFile).orElseThrow();
      Card card =
          readers.find(
              it -> !it.enrolled() || it.ledger().key().hex().equals(key.id()),
              "the card in the reader is enrolled for another key");
      Cards.Pinned pinned = new CardClient(party).enrol(key, card, pin);
      call.done(
          pinned,
          "The card %s is enrolled for %s%s. Next: splitpen card provision %s"
              .formatted(
                  pinned.fingerprint(),
                  name,
                  card.status().enrolled() ? " already, and keeps its PIN" : "",
                  Quoting.shell(name)));
    }
  }

  @Command(
      description = {
        "At the cosigner: check what the card has signed, and make it a new batch of presignatures.",
        "The coordinator must be running. The old batch ends."
      },
      footer = "  splitpen card provision release --count 1000")
  void provision(
      @Parameters(paramLabel = "KEY", description = KEY) String name,
      @Option(
              names = "--count",
              paramLabel = "N",
              defaultValue = "1000",
              description = "How many signatures it is for. Default: 1000; at most 4096.")
          int count) {
    try (var party = atCosigner("card provision");
        var readers = new Readers()) {
      KeyView key = Keys.named(party, name);
      var client = new CardClient(party);
      Card card =
          readers.withFingerprint(
              client.pinned(key).orElseThrow(() -> KeyView.hasNoCard(name)).fingerprint(), name);
      call.note(
          "Waiting for the coordinator, which calls every 5 s. Leave the card in; if this breaks off, run it again.");
      client.provision(key, card, count);
      call.done(
          Map.of("key", name, "count", count),
          "The coordinator's log has all that the card signed since the last check. The card has %d new presignatures, and this machine can be switched off."
              .formatted(count));
    }
  }

  @Command(
      description = "Show a key's card, and at the coordinator how many presignatures it has left.",
      footer = "  splitpen card status release")
  void status(@Parameters(paramLabel = "KEY", description = KEY) String name) {
    Profile profile = call.profiles().read();
    try (var party = new PartyClient(profile)) {
      KeyView key = Keys.named(party, name);
      CardView batch = key.card();
      String fingerprint =
          (profile.party().role() == PartyRole.COSIGNER
                  ? new CardClient(party).pinned(key).map(Cards.Pinned::fingerprint)
                  : Optional.ofNullable(batch).map(CardView::fingerprint))
              .orElseThrow(() -> KeyView.hasNoCard(name));
      var table = new Table().row("key", name).row("card", fingerprint);
      if (batch != null) {
        table.row("presignatures", "%d of %d left".formatted(batch.left(), batch.size()));
      }
      Optional<CardStatus> here = inReader(fingerprint, name, table);
      call.report(
          new Report(
              name,
              fingerprint,
              batch,
              here.map(it -> it.ledger().signatures()).orElse(null),
              here.map(CardStatus::pinTries).orElse(null)),
          table.drain());
      if (batch != null && batch.runsLow()) {
        call.note(
            "splitpen: the card is running out of presignatures; run splitpen card provision at the cosigner");
      }
    }
  }

  private static Optional<CardStatus> inReader(String fingerprint, String name, Table table) {
    try (var readers = new Readers()) {
      CardStatus status = readers.withFingerprint(fingerprint, name).status();
      table
          .row("signatures", status.ledger().signatures())
          .row("PIN", status.pinTries() == 0 ? "blocked" : status.pinTries() + " tries left");
      return Optional.of(status);
    } catch (Problem absent) {
      table.row("reader", absent.detail());
      return Optional.empty();
    }
  }

  @Command(
      description = {
        "Report a key's card as lost. At the coordinator, that destroys its presignatures at once.",
        "At the cosigner it does so within 5 s, and lets the cosigner sign again or enrol another card."
      },
      footer = "  splitpen card lost release")
  void lost(@Parameters(paramLabel = "KEY", description = KEY) String name) {
    try (var party = call.connect()) {
      KeyView key = Keys.named(party, name);
      call.confirm("the card of the key %s stops signing".formatted(name));
      new CardClient(party).reportLost(key);
      call.done(
          Map.of("key", name),
          "This party has dropped the card of %s. Report it at the other too, and then run: splitpen key refresh %s"
              .formatted(name, Quoting.shell(name)));
    }
  }

  private PartyClient atCosigner(String command) {
    return new PartyClient(call.profiles().readFor(PartyRole.COSIGNER, command));
  }
}
