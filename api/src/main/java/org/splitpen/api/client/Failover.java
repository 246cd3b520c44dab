package org.splitpen.api.client;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;

/** Chooses among a party's replicas, and keeps to one for as long as it answers. */
final class Failover {
  private static final Duration READY_WITHIN = Duration.ofMillis(1500);

  /** One request to one replica. */
  interface Request {
    byte[] sendTo(URI url, Call call) throws IOException;
  }

  private final String party;
  private final List<URI> urls;
  private final Request readiness;
  private volatile @Nullable URI chosen;

  Failover(String party, List<URI> urls, Request readiness) {
    this.party = party;
    this.urls = List.copyOf(urls);
    this.readiness = readiness;
  }

  /** A request that is not {@code repeatable} goes elsewhere only if it never left. */
  byte[] send(boolean repeatable, Call call, Request request) {
    var left = new ArrayList<>(urls);
    while (true) {
      URI url = choose(left, call);
      left.remove(url);
      boolean again = repeatable && !left.isEmpty();
      try {
        // A replica that has stalled must leave time for another.
        byte[] answer = request.sendTo(url, again ? call.forAtMost(call.nanosLeft() / 2) : call);
        chosen = url;
        return answer;
      } catch (Problem problem) {
        if (!problem.type().isOfOneReplica()) {
          chosen = url;
          throw problem;
        }
        chosen = null;
        if (!again || call.isOver()) {
          throw problem;
        }
      } catch (IOException e) {
        chosen = null;
        boolean neverLeft = e instanceof Lines.NeverLeft;
        if (left.isEmpty() || call.isOver() || !(repeatable || neverLeft)) {
          throw Unreachable.because(e, party, url);
        }
      }
    }
  }

  /** The first that is ready; or else one that answers, and so can say what is wrong. */
  private URI choose(List<URI> left, Call call) {
    URI known = chosen;
    if (known != null && left.contains(known)) {
      return known;
    }
    URI answering = null;
    for (URI url : left) {
      if (url.equals(left.getLast()) && answering == null) {
        break;
      }
      try {
        readiness.sendTo(url, call.forAtMost(READY_WITHIN.toNanos()));
        return url;
      } catch (Problem problem) {
        if (!problem.type().isOfOneReplica()) {
          return url;
        }
        answering = url;
      } catch (IOException _) {
        // The next may answer.
      }
    }
    return answering != null ? answering : left.getLast();
  }
}
