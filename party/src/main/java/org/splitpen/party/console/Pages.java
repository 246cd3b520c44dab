package org.splitpen.party.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.profile.Profile;
import org.splitpen.party.access.Act;
import org.splitpen.party.approvals.Requests;
import org.splitpen.store.Store;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/** Fills templates. Every value passes {@link #text} and is then escaped; no template opts out. */
@Component
final class Pages {
  static final String HTML = "text/html;charset=utf-8";

  record Entry(String href, String label, boolean current, int waiting) {}

  record Frame(
      String title,
      String party,
      boolean atCoordinator,
      String client,
      Role role,
      List<Entry> menu,
      Instant now) {}

  private final Mustache.Compiler compiler =
      Mustache.compiler()
          .strictSections(true)
          .nullValue("")
          .emptyStringIsFalse(true)
          .zeroIsFalse(true)
          .withFormatter(Pages::text)
          .withLoader(name -> new StringReader(resource(name + ".html")));

  private final Map<String, Template> templates = new ConcurrentHashMap<>();
  private final Store store;
  private final Requests requests;

  Pages(Store store, Requests requests) {
    this.store = store;
    this.requests = requests;
  }

  String render(Act act, Section section, String template, String title, Record model) {
    Role role = act.caller().role();
    PartyRole at = store.config().role();
    var menu =
        Stream.of(Section.values())
            .filter(it -> it.isFor(role))
            .map(it ->
                new Entry(
                    it.href,
                    it.label,
                    it == section,
                    it == Section.REQUESTS ? requests.list(act, false).size() : 0))
            .toList();
    var frame =
        new Frame(
            title,
            Profile.describe(at, store.identity().name()).replaceFirst("^the ", ""),
            at == PartyRole.COORDINATOR,
            act.caller().name(),
            role,
            menu,
            Instant.now());
    var page = new StringWriter();
    templates
        .computeIfAbsent(template, name -> compiler.compile(resource(name + ".html")))
        .execute(model, Map.of("frame", frame), page);
    return page.toString();
  }

  static String resource(String name) {
    try {
      return new ClassPathResource(name, Pages.class).getContentAsString(UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // Escaping would let through the marks that reorder what stands around them.
  private static String text(Object value) {
    return value instanceof Instant time ? Wording.time(time) : Names.printable(value.toString());
  }
}
