package dev.agentlaunchpad.board.impl.internal.access;

import dev.agentlaunchpad.board.SideTable;
import dev.agentlaunchpad.board.Tokens;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.SideRecord;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Access tokens, kept by their hashes in a side table that hosts cannot name. */
public final class BoardTokens implements Tokens {
  private static final String TABLE = "tokens";

  private final Transactions transactions;
  private final SideTable grants;

  private record Issued(
      @Override String agentId, @Override String tools, @Override Instant createdAt)
      implements Grant {}

  public BoardTokens(Transactions transactions) {
    this.transactions = transactions;
    this.grants = new BoardSideTable(transactions, TABLE);
  }

  @Override
  public String add(String agentId, String tools) {
    Map<String, String> grant =
        new TreeMap<>(
            Map.of(
                "agent_id", Checks.id("agent_id", agentId), "tools", Checks.text("tools", tools)));
    String secret = "tb_" + Secrets.random();
    return transactions.write(
        ledger -> {
          revoke(ledger, agentId);
          grant.put("created_at", Wire.time(ledger.now()));
          ledger.put(new SideRecord(TABLE, Secrets.hash(secret), Json.compact(grant)));
          return secret;
        });
  }

  @Override
  public List<Grant> list() {
    return grants.entries().values().stream()
        .map(BoardTokens::read)
        .sorted(Comparator.comparing(Grant::agentId))
        .toList();
  }

  @Override
  public boolean revoke(String agentId) {
    Checks.id("agent_id", agentId);
    return transactions.write(ledger -> revoke(ledger, agentId));
  }

  @Override
  public Optional<Grant> authenticate(String secret) {
    return grants.get(Secrets.hash(secret)).map(BoardTokens::read);
  }

  private static boolean revoke(Ledger ledger, String agentId) {
    for (SideRecord entry : ledger.scan(Keys.sideTable(TABLE), SideRecord.class)) {
      if (read(entry.value()).agentId().equals(agentId)) {
        ledger.remove(entry.key());
        return true;
      }
    }
    return false;
  }

  private static Grant read(String json) {
    Fields fields = Fields.parse("the grant", json);
    return new Issued(fields.string("agent_id"), fields.string("tools"), fields.time("created_at"));
  }
}
