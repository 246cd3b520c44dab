package org.splitpen.party.access;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.slf4j.MDC;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.Version;
import org.splitpen.api.client.Call;
import org.splitpen.api.enrolment.Rejoining;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.party.enrolment.EnrolmentRoutes;
import org.splitpen.party.monitoring.Meters;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.clients.Client;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Admits enrolled clients. The database is asked at each request, so a revocation stops a
 * connection that is already open.
 */
@Component
final class Gate extends OncePerRequestFilter {
  private static final String CERTIFICATES = "jakarta.servlet.request.X509Certificate";
  private static final Set<String> OPEN = Set.of(EnrolmentRoutes.PATH, Rejoining.PATH);
  private static final int STRANGERS_AT_ONCE = 16;
  private static final long LARGEST_MESSAGE = 64 << 20;

  private final Semaphore lobby = new Semaphore(STRANGERS_AT_ONCE);
  private final Store store;
  private final Failures failures;
  private final Meters meters;
  private final Admission admission;

  Gate(Store store, Failures failures, Meters meters) {
    this.meters = meters;
    this.admission = new Admission(store.config().mostRequests());
    meters.gauge("requests_under_way", "Enrolled clients' requests under way.", admission::total);
    this.store = store;
    this.failures = failures;
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    var act = new Act(request, store);
    response.setHeader(Call.HEADER, act.requestId());
    long began = System.nanoTime();
    try (var _ = MDC.putCloseable("request_id", act.requestId())) {
      if (OPEN.contains(request.getRequestURI())) {
        admitToEnrol(request, response, chain);
      } else if (request.getAttribute(CERTIFICATES) instanceof X509Certificate[] certificates) {
        admit(Fingerprint.of(certificates[0].getPublicKey()), request, response, chain);
      } else {
        failures.answer(
            request, response, stranger("the request came without a client certificate"));
        seeOut(request);
      }
    } finally {
      meters.count(act.action(), act.problem(), System.nanoTime() - began);
    }
  }

  private void admit(
      String client, HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    // Before the database is asked, and with no record, so that it is quick however busy we are.
    if (!admission.enter(client)) {
      failures.tell(request, response, overloaded());
      seeOut(request);
      return;
    }
    try {
      if (identify(client, request, response)) {
        chain.doFilter(request, response);
        Bodies.discard(request, LARGEST_MESSAGE);
      }
    } finally {
      admission.leave(client);
    }
  }

  private boolean identify(
      String client, HttpServletRequest request, HttpServletResponse response) {
    try {
      Client caller = store.read(tables -> enrolled(tables, client));
      // Every administrator in the backup was revoked.
      if (caller.role() != Role.ADMIN) {
        store.requireConfirmed();
      }
      Act.of(request).by(caller);
      response.setHeader(Version.HEADER, Version.CURRENT);
      return true;
    } catch (Problem problem) {
      failures.answer(request, response, problem);
      seeOut(request);
      return false;
    }
  }

  private Problem overloaded() {
    return new Problem(
        ProblemType.OVERLOADED,
        "this client has its share of the %d requests that may be under way"
            .formatted(store.config().mostRequests()),
        "send fewer at once, or have requests-at-once raised");
  }

  private void seeOut(HttpServletRequest request) {
    if (lobby.tryAcquire()) {
      leaveLobby(request);
    }
  }

  // Strangers who send slowly can hold only so many of the threads that clients need.
  private void admitToEnrol(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    if (!lobby.tryAcquire()) {
      failures.answer(
          request,
          response,
          new Problem(
              ProblemType.OVERLOADED, "too many strangers are asking at once", "try again"));
      return;
    }
    try {
      chain.doFilter(request, response);
    } finally {
      leaveLobby(request);
    }
  }

  private void leaveLobby(HttpServletRequest request) {
    try {
      Bodies.discard(request, LARGEST_MESSAGE);
    } finally {
      lobby.release();
    }
  }

  static Client enrolled(Tables tables, String id) {
    Client client =
        tables.clients().find(id).orElseThrow(() -> stranger("this client is not enrolled here"));
    if (client.revoked() != null) {
      throw stranger("the client %s has been revoked".formatted(client.name()));
    }
    if (client.hasEnded(Instant.now())) {
      throw stranger("the enrolment of %s ended at %s".formatted(client.name(), client.until()));
    }
    return client;
  }

  private static Problem stranger(String detail) {
    return new Problem(
        ProblemType.NOT_ENROLLED,
        detail,
        "ask an administrator for an invitation, and run splitpen join");
  }
}
