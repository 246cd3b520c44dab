package org.splitpen.e2e.parties;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.RequestClient;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.SigningClient;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.Signed;
import org.splitpen.api.policy.NewTrust;
import org.splitpen.api.policy.PolicyClient;
import org.splitpen.api.profile.Profile;

/** An enrolled client that signs its requests, or answers those of others. */
record Person(Profile profile, PartyClient party) {
  static Person at(LocalParty party, String name, Role role, String... keys) {
    return of(LocalParty.join(party.invite(name, role, null, keys)));
  }

  static Person of(Profile profile) {
    return new Person(profile, new PartyClient(profile));
  }

  String name() {
    return profile.client();
  }

  Identity identity() {
    var key = ClientKey.read(profile.certificate(), profile.privateKey());
    return Identity.signed("client", name(), null, key, null);
  }

  Person trustedBy(LocalParty cosigner) {
    new PolicyClient(cosigner.admin).trust(new NewTrust(name(), identity(), false, false));
    return this;
  }

  Desk desk(Path dir) {
    Path file = dir.resolve(identity().fingerprint() + ".profile");
    profile.write(file);
    return Desk.of(file);
  }

  /** Asks once, and fails if it would have to wait. */
  Signed sign(KeyView key, byte... digest) {
    return new SigningClient(party, profile)
        .sign(
            key,
            digest,
            null,
            why -> {
              throw new Waits(why);
            });
  }

  List<RequestView> open(KeyView key, int count, Duration length) {
    return new SigningClient(party, profile).open(key, count, length, "a release", null);
  }

  List<RequestView> waiting(KeyView key) {
    return new RequestClient(party)
        .list(false).stream().filter(it -> it.keyName().equals(key.name())).toList();
  }

  RequestView approve(RequestView request) {
    return new RequestClient(party).approve(request.id(), null);
  }

  RequestView deny(RequestView request) {
    return new RequestClient(party).deny(request.id(), "not today");
  }

  /** What a client is told in place of a signature. */
  static final class Waits extends RuntimeException {
    Waits(String why) {
      super(why);
    }
  }
}
