package org.splitpen.api.client;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.channels.UnresolvedAddressException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.tls.Trust;

/** Says in plain words why a party could not be reached. */
final class Unreachable {
  private Unreachable() {}

  static Problem because(IOException failure, String party, URI url) {
    String cause = "the connection broke";
    String next = "try again; if it lasts, read its log";
    if (has(failure, Trust.WrongKey.class)) {
      cause = "the server there has another identity";
      next =
          "check the address; if that party was made anew, ask it for a new invitation, or as its client run splitpen rejoin";
    } else if (has(failure, UnresolvedAddressException.class)) {
      cause = "the host name is unknown";
      next = "check the address and this machine's DNS";
    } else if (has(failure, TimeoutException.class) || has(failure, SocketTimeoutException.class)) {
      cause = "it did not answer in time";
      next = "check that it runs, and that no firewall is in the way";
    } else if (has(failure, ConnectException.class) || has(failure, NoRouteToHostException.class)) {
      cause = "nothing accepts connections there";
      next = "start it, or check the address";
    } else if (has(failure, SSLHandshakeException.class)
        || (failure instanceof Lines.NeverLeft && has(failure, SSLException.class))) {
      cause = "the TLS handshake failed";
      next = "read its log: without its HSM, a party cannot prove who it is";
    }
    return new Problem(
        ProblemType.PARTY_UNREACHABLE,
        "cannot reach %s at %s: %s".formatted(party, url, cause),
        next);
  }

  private static boolean has(Throwable failure, Class<? extends Throwable> type) {
    for (Throwable link = failure; link != null; link = link.getCause()) {
      if (type.isInstance(link)) {
        return true;
      }
    }
    return false;
  }
}
