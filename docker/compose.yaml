# Both parties on one host, each with its own PostgreSQL and SoftHSM. That gives no two-party
# protection: in earnest, run each half on a host of its own. See docs/containers.md.
x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges]
  # SQLite's driver unpacks its native library there.
  tmpfs: ["/tmp:exec,mode=1777"]

# One network for all, since Podman 4.3 finds names on only one of a container's networks. Each
# database admits its own party's password alone, and no container may read another's traffic.
services:
  coordinator:
    <<: *confined
    image: localhost/splitpen
    command: >-
      coordinator --url https://coordinator:7443
      --database jdbc:postgresql://coordinator-database/splitpen?user=splitpen
      --database-password-file /run/database/password
    environment: {SPLITPEN_PROFILE: /var/lib/splitpen/party/admin.profile}
    depends_on: [coordinator-database]
    volumes: ["coordinator:/var/lib/splitpen", "coordinator-password:/run/database:ro"]

  coordinator-database:
    <<: *confined
    image: localhost/splitpen-postgres
    volumes: ["coordinator-database:/var/lib/database", "coordinator-password:/run/database"]

  cosigner:
    <<: *confined
    image: localhost/splitpen
    command: >-
      cosigner --url https://cosigner:7444
      --database jdbc:postgresql://cosigner-database/splitpen?user=splitpen
      --database-password-file /run/database/password
    environment: {SPLITPEN_PROFILE: /var/lib/splitpen/party/admin.profile}
    depends_on: [cosigner-database]
    volumes: ["cosigner:/var/lib/splitpen", "cosigner-password:/run/database:ro"]

  cosigner-database:
    <<: *confined
    image: localhost/splitpen-postgres
    volumes: ["cosigner-database:/var/lib/database", "cosigner-password:/run/database"]

volumes:
  coordinator:
  coordinator-database:
  coordinator-password:
  cosigner:
  cosigner-database:
  cosigner-password:
