package org.splitpen.api.audit;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.LabelledFields;
import org.splitpen.api.identity.Signer;

/**
 * A party's signature on its log so far.
 *
 * @param heads the chains that moved since the checkpoint before
 * @param peers the checkpoints that peers have shown since then
 * @param lost checkpoints of its own that a peer showed it, and that it did not have: gaps
 */
public record Checkpoint(
    @JsonProperty(Checkpoint.FIELD) Stub stub,
    List<Head> heads,
    List<Stub> peers,
    List<Stub> lost) {

  /** The field by which a line of an export is known to be a checkpoint. */
  public static final String FIELD = "checkpoint";

  /** The records {@code first} to {@code last} of a chain, and the hash of the last. */
  public record Head(String chain, long first, long last, String hash) {
    public long count() {
      return last - first + 1;
    }
  }

  public static Checkpoint signed(
      String party,
      @Nullable Stub before,
      Instant time,
      List<Head> heads,
      List<Stub> peers,
      List<Stub> lost,
      Signer auditKey) {
    Stub stub = Stub.signed(party, before, time, contentOf(heads, peers, lost), auditKey);
    return new Checkpoint(stub, heads, peers, lost);
  }

  public boolean matchesItsStub() {
    return contentOf(heads, peers, lost).equals(stub.content());
  }

  private static String contentOf(List<Head> heads, List<Stub> peers, List<Stub> lost) {
    var fields = new HashMap<String, Object>();
    for (int i = 0; i < heads.size(); i++) {
      Head it = heads.get(i);
      fields.put("heads." + i + ".chain", it.chain);
      fields.put("heads." + i + ".first", it.first);
      fields.put("heads." + i + ".last", it.last);
      fields.put("heads." + i + ".hash", it.hash);
    }
    fields.put("peers", hashes(peers));
    fields.put("lost", hashes(lost));
    return Fingerprint.of(LabelledFields.encode("splitpen/checkpoint-content/v1", fields));
  }

  private static String hashes(List<Stub> stubs) {
    return stubs.stream().map(Stub::hash).collect(Collectors.joining(" "));
  }
}
