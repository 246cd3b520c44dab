package org.splitpen.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.cli.bench.Rig.Signer;
import org.splitpen.cli.shell.FreePorts;

/** Full handshakes with an nginx of our own. Each client verifies the handshake's signature. */
record Handshakes(Rig rig, Path nginx) {
  private static final int LARGEST_LOG = 1 << 20;
  private static final Pattern COUNT = Pattern.compile("(\\d+) connections in");

  static Optional<Handshakes> ifInstalled(Rig rig) {
    return Stream.of("/usr/sbin/nginx", "/usr/local/sbin/nginx")
        .map(Path::of)
        .filter(Files::isExecutable)
        .findFirst()
        .map(nginx -> new Handshakes(rig, nginx));
  }

  double perSecond(Signer signer, int clients, int seconds) {
    int port = FreePorts.pick(_ -> true);
    // Issued by the key file, so that the key under test signs no certificate.
    rig.openssl(
        "x509 -new -subj /CN=bench -key FILE.key -out site.crt -force_pubkey "
            + signer.file("pub"));
    rig.write("nginx.conf", settings(clients, port, signer.file("key")));
    Process server = rig.start(signer, nginx + " -p . -e stderr -c nginx.conf");
    try {
      while (!Files.exists(rig.file("nginx.pid"))) {
        if (!server.isAlive()) {
          throw Tools.failed(Tools.finish(server));
        }
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      }
      // Each worker's first signature starts the module again.
      shake(port, clients, 1);
      return shake(port, clients, seconds);
    } finally {
      server.destroy();
      server.onExit().join();
    }
  }

  /** A worker blocks on each signature, so each client has one. */
  private static String settings(int workers, int port, String key) {
    return """
    daemon off;
    pid nginx.pid;
    error_log nginx.log;
    worker_processes %d;
    events {}
    http {
      access_log off;
      client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
      uwsgi_temp_path tmp; scgi_temp_path tmp;
      server {
        listen 127.0.0.1:%d ssl;
        # Other users can reach this port. TLS 1.2 would sign for them what fits any certificate.
        ssl_protocols TLSv1.3;
        ssl_session_tickets off;
        ssl_certificate site.crt;
        ssl_certificate_key %s;
      }
    }
    """
        .formatted(workers, port, key);
  }

  private double shake(int port, int clients, int seconds) {
    String command =
        "openssl s_time -new -no-CAfile -no-CApath -no-CAstore -connect 127.0.0.1:%d -time %d"
            .formatted(port, seconds);
    // s_time's own clock counts whole seconds.
    long began = System.nanoTime();
    List<Process> all =
        Stream.generate(() -> rig.start(Signer.FILE, command)).limit(clients).toList();
    // Some versions exit 1 after a whole run, but none prints a count without one.
    long handshakes = all.stream().map(Tools::printedBy).mapToLong(this::count).sum();
    return handshakes * 1e9 / (System.nanoTime() - began);
  }

  private long count(String printed) {
    Matcher count = COUNT.matcher(printed);
    if (!count.find()) {
      // A worker's stderr, where the module explains itself, goes to this log.
      String log = new String(SafeFiles.read(rig.file("nginx.log"), LARGEST_LOG), UTF_8);
      throw Tools.failed(log + printed);
    }
    return Long.parseLong(count.group(1));
  }
}
