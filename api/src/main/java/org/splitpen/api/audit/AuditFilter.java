package org.splitpen.api.audit;

import java.time.Instant;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;

/**
 * Which audit records are wanted: those that meet every condition given. A blank one is none.
 *
 * @param key a key's id
 * @param action one action, or a family of them: {@code key} finds {@code key.create}
 * @param digest a digest in hex, or its start
 * @param since the earliest time wanted
 * @param until the first time not wanted
 * @param text found in any name, detail or id, whatever its case
 */
public record AuditFilter(
    @Nullable String key,
    @Nullable String client,
    @Nullable String actor,
    @Nullable String action,
    @Nullable String outcome,
    @Nullable String digest,
    @Nullable Instant since,
    @Nullable Instant until,
    @Nullable String requestId,
    @Nullable String text) {

  public static final AuditFilter ALL = ofKey(null);

  private static final int LONGEST = 256;

  public AuditFilter {
    key = given(key);
    client = given(client);
    actor = given(actor);
    action = word(action);
    outcome = word(outcome);
    digest = word(digest);
    requestId = word(requestId);
    text = word(text);
    if (outcome != null && !outcome.matches("done|allowed|refused|failed")) {
      throw Problem.badRequest("there is no such outcome", "give done, allowed, refused or failed");
    }
    if (digest != null && !digest.matches("[0-9a-f]+")) {
      throw Problem.badRequest("the digest is not in hex", "give its hex digits, or the first few");
    }
  }

  public static AuditFilter ofKey(@Nullable String key) {
    return new AuditFilter(key, null, null, null, null, null, null, null, null, null);
  }

  public AuditFilter withKey(@Nullable String other) {
    return new AuditFilter(
        other, client, actor, action, outcome, digest, since, until, requestId, text);
  }

  public AuditFilter withDigest(String other) {
    return new AuditFilter(
        key, client, actor, action, outcome, other, since, until, requestId, text);
  }

  public AuditFilter withText(String other) {
    return new AuditFilter(
        key, client, actor, action, outcome, digest, since, until, requestId, other);
  }

  public boolean matches(AuditRecord it) {
    return (key == null || key.equals(it.key()))
        && (client == null || client.equals(it.client()))
        && (actor == null || actor.equals(it.actor()))
        && (action == null || (it.action() + ".").startsWith(action + "."))
        && (outcome == null || outcome.equals(it.outcome()))
        && (digest == null || (it.digest() != null && DigestStart.matches(it.digest(), digest)))
        && (since == null || !it.time().isBefore(since))
        && (until == null || it.time().isBefore(until))
        && (requestId == null || requestId.equalsIgnoreCase(it.requestId()))
        && (text == null || mentions(it, text));
  }

  private static boolean mentions(AuditRecord it, String text) {
    return Stream.of(
            it.actor(),
            it.action(),
            it.key(),
            it.keyName(),
            it.outcome(),
            it.detail(),
            it.client(),
            it.bid(),
            it.digest(),
            it.r(),
            it.approval(),
            it.requestId())
        .anyMatch(field -> field != null && field.toLowerCase(Locale.ROOT).contains(text));
  }

  private static @Nullable String given(@Nullable String value) {
    if (value != null && value.length() > LONGEST) {
      throw Problem.badRequest(
          "a search term has more than %d characters".formatted(LONGEST), "give a part of it");
    }
    return value == null || value.isBlank() ? null : value;
  }

  private static @Nullable String word(@Nullable String value) {
    return given(value == null ? null : value.strip().toLowerCase(Locale.ROOT));
  }
}
