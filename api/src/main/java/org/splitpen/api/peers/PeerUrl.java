package org.splitpen.api.peers;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.client.Urls;

/** A cosigner's new address, and those of its other replicas. */
public record PeerUrl(String url, @Nullable List<String> replicas) {
  public List<String> all() {
    return Urls.distinct(
        Stream.concat(Stream.of(url), Stream.ofNullable(replicas).flatMap(List::stream)).toList());
  }
}
