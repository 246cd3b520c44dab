package org.splitpen.e2e.faults;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.splitpen.api.Json;
import tools.jackson.databind.JsonNode;

/**
 * A party's record that it allowed a signature, read from its database and not through its server.
 *
 * @param r at a cosigner, as is {@code nonce}
 */
record Spend(String key, String digest, String presignature, BigInteger r, String nonce) {
  static List<Spend> after(long position, Storage storage) {
    return storage
        .list(
            "select body from audit_record where position > " + position,
            row -> of(Json.MAPPER.readTree(row.getString(1))))
        .stream()
        .filter(Objects::nonNull)
        .toList();
  }

  private static Spend of(JsonNode body) {
    if (!body.path("action").asString().equals("sign")
        || !body.path("outcome").asString().equals("allowed")) {
      return null;
    }
    return new Spend(
        body.get("key").asString().intern(),
        body.get("digest").asString(),
        body.get("bid").asString() + "/" + body.get("i").asInt(),
        body.has("r") ? new BigInteger(body.get("r").asString(), 16) : null,
        body.path("nonce").asString(null));
  }
}
