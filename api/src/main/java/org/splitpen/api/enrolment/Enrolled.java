package org.splitpen.api.enrolment;

import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Role;
import org.splitpen.api.client.Urls;
import org.splitpen.api.identity.Identity;

/**
 * The answer to a redemption: the client's certificate, and the party that issued it.
 *
 * @param replicas where else that party is reached
 */
public record Enrolled(
    String client,
    Role role,
    boolean pinRequired,
    String certificate,
    String authority,
    Identity identity,
    @Nullable List<String> replicas) {

  /** The address that worked, and then the party's others. */
  public List<String> urls(URI worked) {
    return Urls.distinct(
        Stream.concat(
                Stream.of(worked.toString()), Stream.ofNullable(replicas).flatMap(List::stream))
            .distinct()
            .limit(Limits.REPLICAS)
            .toList());
  }
}
