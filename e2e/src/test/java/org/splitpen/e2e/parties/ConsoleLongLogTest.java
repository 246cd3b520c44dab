package org.splitpen.e2e.parties;

import static com.microsoft.playwright.options.AriaRole.LINK;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitpen.store.audit.Event;

@Tag("slow")
class ConsoleLongLogTest extends WithBrowser {
  private void note(Stream<String> details) {
    coordinator.store.change(tables ->
        details.forEach(it -> tables.audit().append(Event.of("admin", "note").detail(it))));
  }

  @Test
  void aSearchThatRunsOutOfTimeIsTakenFurtherBack() {
    note(Stream.of("a needle"));
    // In parts, since one transaction may take only so long.
    for (int part = 0; part < 60; part++) {
      note(IntStream.range(0, 1000).mapToObj(i -> "hay " + i));
    }
    Page tab = open(coordinator);
    go(tab, "log?text=needle");
    Locator further = control(tab, LINK, "Search further back");
    while (further.count() > 0) {
      assertThat(text(tab)).doesNotContain("record matches");
      follow(tab, further::click);
    }
    assertThat(tab.locator("tbody summary").allInnerTexts()).containsExactly("a needle");
  }
}
