package org.splitpen.api.audit;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.LabelledFields;
import tools.jackson.core.type.TypeReference;

/**
 * One link of a hash chain.
 *
 * @param key a key's id
 * @param outcome done, allowed (a signature), refused or failed
 * @param client who asked for a signature; a cosigner has only the coordinator's word for it
 * @param peer the fingerprint of the other party to a signature that was allowed
 * @param bid with {@code i}, the presignature that was spent
 * @param nonce a hash of the cosigner's nonce point
 * @param signedRequest the client's own signature on its request, where a cosigner checked one
 * @param approval the id of the request that approvers answered
 * @param previous the hash of the record before it in its chain; zeros for the first
 */
public record AuditRecord(
    int version,
    String chain,
    long number,
    Instant time,
    String actor,
    String action,
    @Nullable String key,
    @Nullable String keyName,
    String outcome,
    @Nullable String detail,
    @Nullable String client,
    @Nullable String peer,
    @Nullable String bid,
    @Nullable Integer i,
    @Nullable String digest,
    @Nullable String card,
    @Nullable String r,
    @Nullable String nonce,
    @Nullable String signedRequest,
    @Nullable String approval,
    @Nullable String requestId,
    String previous,
    String hash) {

  public static final int VERSION = 1;
  public static final String NO_PREVIOUS = "0".repeat(64);
  public static final String SIGN = "sign";

  /** A cosigner has found a signature in a card's record. */
  public static final String CARD_SIGNED = "card.signed";

  /** The coordinator's list of a card's signatures does not give the card's record. */
  public static final String CARD_MISMATCH = "card.mismatch";

  public static final String CARD_PROVISION = "card.provision";
  public static final String ALLOWED = "allowed";
  public static final String START = "party.start";
  public static final String STOP = "party.stop";

  private static final String LABEL = "splitpen/audit/v1";

  /** The hash of a record that has these fields, named and spelt as in its JSON. */
  public static String hashOf(Map<String, Object> fields) {
    return Fingerprint.of(LabelledFields.encode(LABEL, fields));
  }

  public boolean allowsSignature() {
    return action.equals(SIGN) && outcome.equals(ALLOWED);
  }

  /** Whether {@link #hash} is the hash of all the other fields. */
  public boolean matchesItsHash() {
    var fields = Json.MAPPER.convertValue(this, new TypeReference<Map<String, Object>>() {});
    fields.remove("hash");
    return hashOf(fields).equals(hash);
  }
}
