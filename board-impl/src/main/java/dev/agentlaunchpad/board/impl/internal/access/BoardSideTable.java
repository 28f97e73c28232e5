package dev.agentlaunchpad.board.impl.internal.access;

import dev.agentlaunchpad.board.SideTable;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.SideRecord;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One side table. */
public final class BoardSideTable implements SideTable {
  private final Transactions transactions;
  private final String table;

  public BoardSideTable(Transactions transactions, String table) {
    this.transactions = transactions;
    this.table = Checks.id("name", table);
  }

  @Override
  public Optional<String> get(String key) {
    Checks.id("key", key);
    return transactions.readStored(ledger -> get(ledger, key));
  }

  @Override
  public Map<String, String> entries() {
    return transactions.readStored(
        ledger -> {
          Map<String, String> entries = new LinkedHashMap<>();
          ledger
              .scan(Keys.sideTable(table), SideRecord.class)
              .forEach(entry -> entries.put(entry.name(), entry.value()));
          return Collections.unmodifiableMap(entries);
        });
  }

  @Override
  public Optional<String> update(String key, UnaryOperator<Optional<String>> change) {
    Checks.id("key", key);
    return transactions.write(
        ledger -> {
          Optional<String> before = get(ledger, key);
          Optional<String> after = change.apply(before);
          if (after.isPresent() && !after.equals(before)) {
            ledger.put(new SideRecord(table, key, Checks.text("value", after.get())));
          } else if (after.isEmpty() && before.isPresent()) {
            ledger.remove(SideRecord.keyOf(table, key));
          }
          return after;
        });
  }

  private Optional<String> get(Ledger ledger, String key) {
    return Optional.ofNullable((SideRecord) ledger.get(SideRecord.keyOf(table, key)))
        .map(SideRecord::value);
  }
}
