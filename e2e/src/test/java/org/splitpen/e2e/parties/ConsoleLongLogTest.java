package org.splitpen.e2e.parties;

import static com.microsoft.playwright.options.AriaRole.LINK;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitpen.store.audit.Event;

@Tag("slow")
class ConsoleLongLogTest extends WithBrowser {
  @Test
  void aSearchThatRunsOutOfTimeIsTakenFurtherBack() {
    coordinator.store.change(tables -> {
      tables.audit().append(Event.of("admin", "note").detail("a needle"));
      for (int i = 0; i < 60_000; i++) {
        tables.audit().append(Event.of("admin", "note").detail("hay " + i));
      }
    });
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
