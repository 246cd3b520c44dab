package org.splitpen.store.setup;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.Urls;
import org.splitpen.store.folder.Config;

/** Where a process is reached and where it listens. Either follows from the other. */
record Place(String url, String listen, @Nullable String monitor) {
  private static final int MONITOR_OFFSET = 2000;
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.[0-9]+){3}|\\[::1]");

  static Place of(Setup.Options options) {
    URI url =
        Urls.checked(
            requireNonNullElse(options.url(), defaultUrl(options.role(), options.listen())));
    String listen = requireNonNullElse(options.listen(), defaultListen(url));
    String monitor = requireNonNullElse(options.monitorListen(), defaultMonitor(listen));
    return new Place(url.toString(), listen, monitor.equalsIgnoreCase("off") ? null : monitor);
  }

  Config applyTo(Config config) {
    return config.with("url", url).with("listen", listen).with("monitor-listen", monitor);
  }

  // It follows the port, so that several processes on one machine need not be told.
  private static String defaultMonitor(String listen) {
    int port = Config.addressOf("listen", listen).getPort();
    return "127.0.0.1:"
        + (port + MONITOR_OFFSET > 0xffff ? port - MONITOR_OFFSET : port + MONITOR_OFFSET);
  }

  private static String defaultUrl(PartyRole role, @Nullable String listen) {
    if (listen == null) {
      return "https://localhost:" + (role == PartyRole.COORDINATOR ? 7443 : 7444);
    }
    return "https://" + listen.replaceFirst("^(0\\.0\\.0\\.0|\\[::]):", "localhost:");
  }

  private static String defaultListen(URI url) {
    String host = url.getHost();
    String address =
        LOOPBACK.matcher(host).matches() ? host.replace("localhost", "127.0.0.1") : "0.0.0.0";
    return address + ":" + (url.getPort() < 0 ? 443 : url.getPort());
  }
}
