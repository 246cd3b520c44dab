package org.splitpen.store.audit;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.splitpen.api.Names;

/** What is to be recorded: an {@link AuditRecord} before it has its place in a chain. */
public final class Event {
  /** The actor of what a party does by itself. */
  public static final String PARTY = "(party)";

  private final Map<String, Object> fields;

  private Event(Map<String, Object> fields) {
    this.fields = fields;
  }

  /** Something that {@code actor} did; its outcome is "done" unless it is given another. */
  public static Event of(String actor, String action) {
    return new Event(Map.of("actor", actor, "action", action, "outcome", "done"));
  }

  public Event actor(String actor) {
    return with("actor", actor);
  }

  public Event action(String action) {
    return with("action", action);
  }

  public Event outcome(String outcome) {
    return with("outcome", outcome);
  }

  public Event key(String id, String name) {
    return with("key", id).with("key_name", name);
  }

  public Event detail(String detail) {
    return with("detail", detail);
  }

  public Event request(String requestId) {
    return with("request_id", requestId);
  }

  public Event digest(String client, byte[] digest) {
    return with("client", client).with("digest", HexFormat.of().formatHex(digest));
  }

  public Event presignature(String bid, int index) {
    var others = fields();
    // That of an earlier try.
    others.remove("r");
    return new Event(others).with("bid", bid).with("i", index);
  }

  /** A line of a card's record, which names no client and no batch. */
  public Event cardEntry(int number, byte[] digest) {
    return with("i", number).with("digest", HexFormat.of().formatHex(digest));
  }

  /** The other party to a signature, whose log must have it too. */
  public Event peer(String fingerprint) {
    return with("peer", fingerprint);
  }

  /** The fingerprint of the card that consents in the cosigner's place. */
  public Event card(String fingerprint) {
    return with("card", fingerprint);
  }

  public Event r(String r) {
    return with("r", r);
  }

  public Event nonce(String r, String nonceHash) {
    return r(r).with("nonce", nonceHash);
  }

  public Event client(String client) {
    return with("client", client);
  }

  public Event signedRequest(String encoded) {
    return with("signed_request", encoded);
  }

  public Event approval(String id) {
    return with("approval", id);
  }

  Map<String, Object> fields() {
    return new HashMap<>(fields);
  }

  private Event with(String name, Object value) {
    var more = fields();
    more.put(name, value instanceof String text ? Names.printable(text) : value);
    return new Event(more);
  }
}
