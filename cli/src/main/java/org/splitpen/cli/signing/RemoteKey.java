package org.splitpen.cli.signing;

import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.approvals.RequestClient;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.SigningClient;
import org.splitpen.api.blind.BlindClient;
import org.splitpen.api.cards.Card;
import org.splitpen.api.cards.CardClient;
import org.splitpen.api.cards.CardView;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.profile.Profile;
import org.splitpen.cli.cards.CardPin;
import org.splitpen.cli.cards.Readers;
import org.splitpen.cli.keys.Keys;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.PinSource;
import org.splitpen.cli.shell.Pins;
import org.splitpen.protocol.blind.BlindSignature;

/** One key at the coordinator, which signs with the client's PIN where one is needed. */
public final class RemoteKey implements AutoCloseable {
  private final Invocation call;
  private final PinSource.Pin pin;
  private final PartyClient party;
  private final SigningClient signing;
  private final KeyView key;

  public RemoteKey(Invocation call, String command, String name, PinSource pinSource) {
    Profile profile = call.profiles().readFor(PartyRole.COORDINATOR, command);
    this.call = call;
    this.pin = pinSource.open(call.host(), profile);
    this.party = new PartyClient(profile);
    this.signing = new SigningClient(party, profile);
    this.key = Keys.named(party, name);
  }

  public KeyView view() {
    return key;
  }

  /** Returns DER, once any approvers have agreed. */
  public byte[] sign(byte[] digest) {
    CardView card = key.card();
    Signed signed =
        card == null
            ? pin.use(it -> signing.sign(key, digest, it, this::tell))
            : signByCard(card, digest);
    return HexFormat.of().parseHex(signed.der());
  }

  private Signed signByCard(CardView view, byte[] digest) {
    try (var readers = new Readers()) {
      Card card = readers.withFingerprint(view.fingerprint(), key.name());
      card.unlock(key, CardPin.read(call.host(), () -> Pins.ask(call.host(), "PIN of the card: ")));
      tell("signing with the card " + view.fingerprint());
      var client = new CardClient(party);
      Signed signed =
          pin.use(it ->
              SigningClient.awaitingApproval(
                  () -> client.sign(key, card, digest, it),
                  this::tell,
                  Call.within(Limits.APPROVAL_DEADLINE)));
      if (view.runsLow()) {
        tell(
            "the card has %d presignatures left; run splitpen card provision at the cosigner"
                .formatted(view.left() - 1));
      }
      return signed;
    }
  }

  private void tell(String news) {
    call.note("splitpen: " + news);
  }

  /** {@code digest} is the message's SHA-256, which stays here. */
  BlindSignature signBlindly(byte[] digest) {
    var client = new BlindClient(party, pin.profile());
    return pin.use(
        it -> client.sign(key, digest, it, why -> call.note("splitpen: waiting, since " + why)));
  }

  public List<RequestView> openWindow(int count, Duration length, String reason) {
    return pin.use(it -> signing.open(key, count, length, reason, it));
  }

  public List<RequestView> ownRequests() {
    return new RequestClient(party).own(signing.clientId());
  }

  @Override
  public void close() {
    party.close();
  }
}
