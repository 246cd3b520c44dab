package org.splitpen.api.approvals;

import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.SignRequest;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.api.profile.Profile;

/** Asks for signatures and windows in requests that the profile's own key signs. */
public final class SigningClient {
  /** How long a client lets pass before it asks again. */
  public static final Duration PAUSE = Duration.ofSeconds(1);

  private static final Set<ProblemType> OUTAGES =
      Set.of(
          ProblemType.PARTY_UNREACHABLE,
          ProblemType.OUT_OF_STEP,
          ProblemType.OVERLOADED,
          ProblemType.HSM_UNAVAILABLE,
          ProblemType.STORE_UNAVAILABLE);

  private final PartyClient party;
  private final ClientKey own;

  public SigningClient(PartyClient party, Profile profile) {
    this.party = party;
    this.own = ClientKey.read(profile.certificate(), profile.privateKey());
  }

  public String clientId() {
    return Fingerprint.of(own.publicKey());
  }

  /**
   * Signs, and while that waits for approval, tells {@code waiting} whenever the reason changes.
   */
  public Signed sign(KeyView key, byte[] digest, @Nullable String pin, Consumer<String> waiting) {
    return sign(key, digest, pin, waiting, Call.within(Limits.APPROVAL_DEADLINE));
  }

  /** The same, but gives up waiting at the end of {@code patience}. */
  public Signed sign(
      KeyView key, byte[] digest, @Nullable String pin, Consumer<String> waiting, Call patience) {
    var subject = SignedRequest.Subject.digest(key.id(), key.name(), key.publicKey(), digest);
    String nonce = SignedRequest.newNonce();
    String path = "/v1/keys/" + key.id() + "/signatures";
    return awaitingApproval(
        () -> {
          // Signed anew to stay fresh, under one nonce so that it gives one signature at most.
          String signed = SignedRequest.sign(own, subject, Instant.now(), nonce).encode();
          return party.call(
              "POST",
              path,
              new SignRequest(HexFormat.of().formatHex(digest), pin, signed),
              Signed.class);
        },
        waiting,
        patience);
  }

  /** Asks again for as long as the answer is that approvers have yet to agree. */
  public static Signed awaitingApproval(
      Supplier<Signed> asking, Consumer<String> waiting, Call patience) {
    String told = null;
    while (true) {
      try {
        return asking.get();
      } catch (Problem problem) {
        if (problem.type() != ProblemType.AWAITING_APPROVAL
            && (told == null || !isOutage(problem))) {
          throw problem;
        }
        if (patience.nanosLeft() <= PAUSE.toNanos()) {
          throw isOutage(problem) ? problem : unapproved(problem);
        }
        if (!problem.detail().equals(told)) {
          told = problem.detail();
          waiting.accept(told);
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  /** Returns a request for each party whose policy has approvals. */
  public List<RequestView> open(
      KeyView key, int count, Duration length, String reason, @Nullable String pin) {
    int seconds = (int) Math.min(length.toSeconds(), Integer.MAX_VALUE);
    var subject =
        new NewWindow(count, seconds, reason, null, null).checked().subject(key.id(), key.name());
    String signed =
        SignedRequest.sign(own, subject, Instant.now(), SignedRequest.newNonce()).encode();
    return List.of(
        party.call(
            "POST",
            "/v1/keys/" + key.id() + "/windows",
            new NewWindow(count, seconds, reason, pin, signed),
            RequestView[].class));
  }

  /** Whether nobody decided anything, so that one who waits should ask again. */
  public static boolean isOutage(Problem problem) {
    return OUTAGES.contains(problem.type());
  }

  private static Problem unapproved(Problem last) {
    return new Problem(
        ProblemType.POLICY_REFUSED,
        "the rule approvals was not met in time: " + last.detail(),
        "sign again when the approvers are there, or ask beforehand with splitpen request open");
  }
}
