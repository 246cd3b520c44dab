package org.splitpen.party.access;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.Event;
import org.splitpen.store.clients.Client;

/** One request: who makes it, and what is known so far for its audit record. */
public final class Act {
  private static final String ATTRIBUTE = Act.class.getName();
  private static final Pattern REQUEST_ID = Pattern.compile("[0-9A-Za-z-]{1,64}");

  private final Store store;
  private final String requestId;
  private @Nullable Client caller;
  private Event event;
  private String action = "request";
  private @Nullable ProblemType problem;

  Act(HttpServletRequest request, Store store) {
    this.store = store;
    String given = request.getHeader(Call.HEADER);
    requestId = given != null && REQUEST_ID.matcher(given).matches() ? given : Call.newRequestId();
    event = Event.of(Event.PARTY, "request").request(requestId);
    request.setAttribute(ATTRIBUTE, this);
  }

  static Act of(HttpServletRequest request) {
    return (Act) request.getAttribute(ATTRIBUTE);
  }

  void by(Client client) {
    caller = client;
    event = event.actor(client.name());
  }

  void failed(ProblemType type) {
    problem = type;
  }

  @Nullable ProblemType problem() {
    return problem;
  }

  String action() {
    return action;
  }

  /** Its action in the metrics, which must not be a caller's own text. */
  public void countAs(String name) {
    action = name;
  }

  Optional<Client> callerIfAny() {
    return Optional.ofNullable(caller);
  }

  public Client caller() {
    return requireNonNull(caller);
  }

  public String requestId() {
    return requestId;
  }

  /** The record of this request, were it to succeed now. */
  public Event event() {
    return event;
  }

  /** Adds to the record, so that a refusal or a failure says as much as a success. */
  public void note(UnaryOperator<Event> more) {
    event = more.apply(event);
  }

  /** Work at another party, on behalf of this request. */
  public Call call(Duration deadline) {
    return Call.within(deadline, requestId);
  }

  /** Starts a transaction that fails if the caller has been revoked since the request began. */
  public <T> CompletableFuture<T> submit(Function<Tables, T> work) {
    return store.submit(tables -> {
      stillEnrolled(tables);
      return work.apply(tables);
    });
  }

  /** As {@link #submit}, and durable on return. */
  public <T> T write(Function<Tables, T> work) {
    return Store.await(submit(work));
  }

  /** As {@link #submit}, and durable on return. */
  public void change(Consumer<Tables> work) {
    write(tables -> {
      work.accept(tables);
      return true;
    });
  }

  /** This, unless the caller has been revoked while its body was coming. */
  public Act stillEnrolled(Tables tables) {
    Gate.enrolled(tables, caller().id());
    return this;
  }
}
