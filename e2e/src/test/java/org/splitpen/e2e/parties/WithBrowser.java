package org.splitpen.e2e.parties;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.Role;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.api.approvals.SigningClient;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.policy.PolicyClient;
import org.splitpen.api.profile.Profile;

/** Tests that look at a pair's consoles in the system's Chromium. */
abstract class WithBrowser extends WithPair {
  /** A site that has pointed its name at this machine. The browser resolves no other. */
  static final String REBOUND = "rebound.test";

  Path dir;
  private final List<LocalConsole> consoles = new ArrayList<>();
  private Playwright playwright;
  private Browser browser;

  @BeforeAll
  void launch(@TempDir Path folder) {
    dir = folder;
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    String names = "MAP %s 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1".formatted(REBOUND);
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(Path.of("/usr/bin/chromium"))
                    .setArgs(List.of("--no-proxy-server", "--host-resolver-rules=" + names)));
  }

  @AfterEach
  void closeTabs() {
    browser.contexts().forEach(it -> it.close());
    consoles.forEach(LocalConsole::close);
    consoles.clear();
  }

  @AfterAll
  void quit() {
    playwright.close();
  }

  LocalConsole console(Path profile) {
    consoles.add(new LocalConsole(profile));
    return consoles.getLast();
  }

  /** In a browser that has no cookies. */
  Page newTab() {
    return browser.newContext().newPage();
  }

  Page open(Path profile) {
    Page tab = newTab();
    tab.navigate(console(profile).address());
    return tab;
  }

  Page open(LocalParty party) {
    return open(party.folder.adminProfile());
  }

  /** Goes to an address beside the tab's own, and returns the HTTP status. */
  static int go(Page tab, String page) {
    return tab.navigate(URI.create(tab.url()).resolve(page).toString()).status();
  }

  static String text(Page tab) {
    return tab.locator("main").innerText();
  }

  static Locator control(Page tab, AriaRole role, String name) {
    return tab.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  /** Does what leads to another page, and waits for that page. */
  static void follow(Page tab, Runnable action) {
    var loaded = new AtomicBoolean();
    Consumer<Page> listener = _ -> loaded.set(true);
    tab.onLoad(listener);
    action.run();
    tab.waitForCondition(loaded::get);
    tab.offLoad(listener);
  }

  Path enrol(LocalParty party, String name, Role role, String pin, String... keys) {
    Desk.of(profileOf(party, name))
        .run("join", party.invite(name, role, pin, keys), "--profile", profileOf(party, name))
        .succeeds();
    return profileOf(party, name);
  }

  Path profileOf(LocalParty party, String name) {
    return dir.resolve("%s-%x.profile".formatted(party.role, name.hashCode()));
  }

  static void setPolicy(LocalParty party, KeyView key, String rules) {
    new PolicyClient(party.admin).set(key.id(), rules);
  }

  static RequestView askForWindow(Path profile, KeyView key, int count, String reason) {
    try (var party = new PartyClient(Profile.read(profile))) {
      return new SigningClient(party, Profile.read(profile))
          .open(key, count, Duration.ofMinutes(30), reason, null)
          .getFirst();
    }
  }
}
