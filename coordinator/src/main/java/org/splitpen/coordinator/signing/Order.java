package org.splitpen.coordinator.signing;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.keys.SignRequest;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.party.policy.Asker;
import org.splitpen.store.clients.Client;

/** A digest that a client wants signed, and its own signature on that wish. */
@SuppressWarnings("ArrayRecordComponent")
record Order(Asker asker, byte[] digest, @Nullable String signedRequest) {
  static Order of(Client caller, SignRequest request) {
    return new Order(
        Asker.of(caller),
        SignRequest.digestOf(request.digest()),
        ownRequest(caller, request.signedRequest()));
  }

  /** For the cosigner. */
  Map<String, String> headers() {
    return signedRequest == null ? Map.of() : Map.of(SignedRequest.HEADER, signedRequest);
  }

  /** Only a cosigner checks the signature. Here it must be well formed, and name its sender. */
  static @Nullable String ownRequest(Client caller, @Nullable String signedRequest) {
    if (signedRequest != null && !SignedRequest.parse(signedRequest).client().equals(caller.id())) {
      throw Problem.badRequest(
          "the signed request names another client", "sign it with the key of this profile");
    }
    return signedRequest;
  }
}
