package org.splitpen.store.sealing;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/**
 * What a party's objects are called in the HSM.
 *
 * @param prefix random for each party, so that several can share a token
 */
public record Labels(String prefix) {
  private static final Pattern SHARE = Pattern.compile("([^/]+)/([0-9]+)\\.([0-9]+)");

  public Labels {
    // A shorter one would reach other parties' objects.
    if (!prefix.matches("splitpen/[0-9a-f]{8}")) {
      throw new Problem(
          ProblemType.BAD_FILE,
          "the prefix of the party's labels in the HSM is damaged",
          "put back the files that belong together");
    }
  }

  public static Labels fresh() {
    return new Labels("splitpen/" + HexFormat.of().toHexDigits(new SecureRandom().nextInt()));
  }

  public String identityKey() {
    return prefix + "/identity";
  }

  public String auditKey() {
    return prefix + "/audit";
  }

  public String pinKey() {
    return prefix + "/pins";
  }

  public String ceremony(String planId) {
    return prefix + "/ceremony/" + planId;
  }

  /**
   * What the labels of cards' batches start with. A key's id, a slash and the batch's id follow.
   */
  public String cards() {
    return prefix + "/card/";
  }

  /** What every label of this party starts with. */
  public String any() {
    return prefix + "/";
  }

  /** Empty if the label is not a share's. */
  Optional<Run> runOf(String label) {
    return Optional.of(SHARE.matcher(label.substring(any().length())))
        .filter(Matcher::matches)
        .map(it ->
            new Run(it.group(1), Integer.parseInt(it.group(2)), Integer.parseInt(it.group(3))));
  }

  String sharesOf(String keyId) {
    return prefix + "/" + keyId + "/";
  }

  public String share(Run run) {
    return sharesOf(run.key()) + run.epoch() + "." + run.attempt();
  }
}
