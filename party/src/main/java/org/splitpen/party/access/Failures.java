package org.splitpen.party.access;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Json;
import org.splitpen.api.Limits;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.stereotype.Component;
import org.springframework.web.HttpMediaTypeException;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.NoHandlerFoundException;
import tools.jackson.core.JacksonException;

/** The one way out for a request that fails: it is recorded, and answered with a problem. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class Failures implements HandlerExceptionResolver {
  public static final String MEDIA_TYPE = "application/problem+json";

  private static final Logger log = LoggerFactory.getLogger(Failures.class);
  private static final Set<ProblemType> OWN_TROUBLE =
      Set.of(
          ProblemType.HSM_UNAVAILABLE,
          ProblemType.WRONG_HSM_PIN,
          ProblemType.STORE_UNAVAILABLE,
          ProblemType.BAD_FILE);

  private final Store store;
  private final Strangers strangers;

  Failures(Store store, Strangers strangers) {
    this.store = store;
    this.strangers = strangers;
  }

  @Override
  public ModelAndView resolveException(
      HttpServletRequest request,
      HttpServletResponse response,
      @Nullable Object handler,
      Exception e) {
    if (!response.isCommitted()) {
      if (e instanceof HttpRequestMethodNotSupportedException wrong) {
        response.setHeader("Allow", wrong.getHeaders().getFirst("Allow"));
      }
      answer(request, response, problemFor(e, Act.of(request)));
    }
    return new ModelAndView();
  }

  void answer(HttpServletRequest request, HttpServletResponse response, Problem problem) {
    Act act = Act.of(request);
    if (act.callerIfAny().isEmpty()) {
      strangers.count();
    } else if (!isPoll(act, problem)
        && (isRefusal(problem) || !request.getMethod().equals("GET"))) {
      record(act, problem);
    }
    tell(request, response, problem);
  }

  /** Answers, and leaves no record. */
  void tell(HttpServletRequest request, HttpServletResponse response, Problem problem) {
    Act act = Act.of(request);
    act.failed(problem.type());
    var document = asShownTo(act, problem).toDocument(store.identity().name(), act.requestId());
    byte[] body = Json.MAPPER.writeValueAsBytes(document);
    response.setStatus(document.status());
    response.setContentType(MEDIA_TYPE);
    response.setContentLength(body.length);
    try {
      if (problem.type() == ProblemType.WRONG_ROLE) {
        // Java's client can break a connection on which the answer overtakes its request.
        request.getInputStream().readNBytes(Limits.REQUEST_BYTES);
      }
      response.getOutputStream().write(body);
    } catch (IOException _) {
      // The caller has gone, and the record is written.
    }
  }

  private void record(Act act, Problem problem) {
    String outcome = isRefusal(problem) ? "refused" : "failed";
    log.info(
        "request {} of {} {}: {}", act.requestId(), act.caller().name(), outcome, problem.detail());
    try {
      Event event = act.event().outcome(outcome).detail(problem.detail());
      store.change(tables -> tables.audit().append(event));
    } catch (Problem unrecorded) {
      log.error("request {} is not in the audit log: {}", act.requestId(), unrecorded.detail());
    }
  }

  /** A client that waits asks every second, and what it waits for has a record of its own. */
  private static boolean isPoll(Act act, Problem problem) {
    if (problem.type() == ProblemType.KEY_BUSY && act.action().equals("blind.open")) {
      return true;
    }
    return act.caller().role() != Role.COORDINATOR
        && (problem.type() == ProblemType.AWAITING_APPROVAL
            || problem.type() == ProblemType.KEY_BUSY
            || (problem.type() == ProblemType.MATERIAL_PENDING && !act.action().equals("sign")));
  }

  private static boolean isRefusal(Problem problem) {
    return problem.type().exitStatus() == ProblemType.Exit.REFUSED;
  }

  // All failures to unseal must look alike to a peer, and a stranger has no need of our paths.
  private static Problem asShownTo(Act act, Problem problem) {
    boolean outsider = act.callerIfAny().map(it -> it.role() == Role.COORDINATOR).orElse(true);
    if (!outsider || !OWN_TROUBLE.contains(problem.type())) {
      return problem;
    }
    boolean database = problem.type() == ProblemType.STORE_UNAVAILABLE;
    return new Problem(
        database ? ProblemType.STORE_UNAVAILABLE : ProblemType.HSM_UNAVAILABLE,
        database ? "the database is unavailable" : "the HSM is unavailable",
        "ask that party's administrator to read its log");
  }

  private Problem problemFor(Exception failure, Act act) {
    return switch (failure) {
      case Problem problem -> problem;

      case HttpMessageNotReadableException e ->
          Problem.badRequest(
              "the request cannot be read: "
                  + (e.getCause() instanceof JacksonException json
                      ? Json.describe(json)
                      : "its body is missing, or broke off"),
              "compare it with /v1/openapi.json");
      case TypeMismatchException e ->
          Problem.badRequest(
              "the parameter %s is not valid".formatted(e.getPropertyName()),
              "compare it with /v1/openapi.json");
      case NoHandlerFoundException _ -> noSuch(ProblemType.UNKNOWN_ROUTE, "has no such route");
      case HttpRequestMethodNotSupportedException _ ->
          noSuch(ProblemType.WRONG_METHOD, "does not take this method on this route");
      case HttpMediaTypeException _ ->
          new Problem(
              ProblemType.WRONG_MEDIA_TYPE,
              "the route does not take or give this media type",
              "send and accept application/json");
      case IOException _ -> Problem.badRequest("the request broke off", "send it again");
      default -> {
        log.error("request {} failed unexpectedly", act.requestId(), failure);
        yield new Problem(
            ProblemType.INTERNAL,
            "something unexpected went wrong",
            "look for request %s in the party's log".formatted(act.requestId()));
      }
    };
  }

  private Problem noSuch(ProblemType type, String lack) {
    PartyRole role = store.config().role();
    return new Problem(
        type,
        "the %s %s".formatted(role, lack),
        role == PartyRole.COSIGNER
            ? "pair, make keys and sign with a profile of the coordinator"
            : "see /v1/openapi.json");
  }
}
