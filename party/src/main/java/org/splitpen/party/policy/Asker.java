package org.splitpen.party.policy;

import org.jspecify.annotations.Nullable;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.store.audit.Event;
import org.splitpen.store.clients.Client;

/**
 * Who asks for a signature, as this party knows for itself: from TLS at a coordinator, and from a
 * signed request at a cosigner.
 *
 * @param id the fingerprint of its key
 */
public record Asker(String id, String name, @Nullable SignedRequest request) {
  /** At a cosigner whose policy names no clients, and which has only the coordinator's word. */
  public static final Asker UNKNOWN = new Asker("", "", null);

  public static Asker of(Client caller) {
    return new Asker(caller.id(), caller.name(), null);
  }

  /** Adds what is proven of the asker to a record. */
  public Event in(Event event) {
    return request == null ? event : event.client(name).signedRequest(request.encode());
  }

  /** One person may hold two keys, so the same name counts too. */
  public boolean is(String otherId, String otherName) {
    return id.equals(otherId) || name.equalsIgnoreCase(otherName);
  }
}
