#include "bot/store/transfer.hpp"

#include <fmt/format.h>

#include <boost/json.hpp>
#include <filesystem>
#include <ranges>

#include "bot/store/postgres/channel.hpp"
#include "bot/store/postgres/escaping.hpp"
#include "bot/store/postgres/schema.hpp"
#include "bot/store/sqlite/schema.hpp"

namespace bot24::store {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t rows_at_once = 2000;

struct Table {
  struct Column {
    std::string name;
    bool is_text = false;
  };

  std::string name;
  std::vector<Column> columns;

  std::string select() const {
    const auto names = std::views::transform(columns, &Column::name);
    return fmt::format("SELECT {} FROM {}", fmt::join(names, ", "), name);
  }

  boost::json::object record(const Row& row) const {
    boost::json::object fields;
    for (int at = 0; at < std::ssize(columns); ++at) {
      auto& field = fields[columns[at].name];
      if (row.is_null(at)) continue;
      if (columns[at].is_text) {
        field = postgres::escape(row.text(at));
      } else {
        field = row.number(at);
      }
    }
    return fields;
  }
};

/// The same for the same rows in any order.
struct Digest {
  std::int64_t rows = 0;
  std::size_t sum = 0;

  void add(const boost::json::object& record) {
    ++rows;
    sum += std::hash<std::string>{}(boost::json::serialize(record));
  }
  bool operator==(const Digest&) const = default;
};

/// Keeps every other program out of the file for as long as it is open. An earlier format is
/// brought up to date in a transaction that never commits, so the file stays as it was.
sqlite::Database open_alone(const std::string& path) try {
  if (!std::filesystem::exists(path)) throw Failure("there is no such store (database.url)");
  sqlite::Database db(path, sqlite::Database::Access::write, 1s);
  sqlite::checked_version(db);
  try {
    db.run_script("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
  } catch (const Failure& failure) {
    throw Failure(fmt::format("{}; stop the service first", failure.what()));
  }
  sqlite::migrate(db);
  return db;
} catch (const Failure& failure) {
  throw Failure(fmt::format("{}: {}", path, failure.what()));
}

std::vector<Table> tables_of(Connection& source) {
  std::vector<Table> tables;
  source.query(R"(
      SELECT owner.name, field.name, field.type
      FROM sqlite_master AS owner, pragma_table_info(owner.name) AS field
      WHERE owner.type = 'table' AND owner.name NOT LIKE 'sqlite%' ORDER BY owner.name)",
               {}, [&](const Row& row) {
                 if (tables.empty() || tables.back().name != row.text(0)) {
                   tables.push_back({row.text(0)});
                 }
                 tables.back().columns.push_back({row.text(1), row.text(2) == "TEXT"});
               });
  return tables;
}

/// A service that was only tried on the target has left rows that nobody will miss.
void clear_for(const std::vector<Table>& tables, postgres::Session& target) {
  if (!postgres::Channel::members(target).empty()) {
    throw Failure("a replica is running on the PostgreSQL database; stop it first");
  }
  for (const auto& table : tables) {
    target.run("LOCK TABLE " + table.name);
    constexpr std::array leftovers{"activity", "believed_time", "probe",
                                   "puzzles",  "secrets",       "usage"};
    if (std::ranges::count(leftovers, table.name) > 0) {
      target.run("DELETE FROM " + table.name);
    } else if (target.finds(table.select() + " LIMIT 1")) {
      throw Failure(fmt::format("the PostgreSQL database already has {}; make a new one to move to",
                                table.name));
    }
  }
}

Digest copy(const Table& table, Connection& source, Connection& target) {
  const auto insert = fmt::format(
      "INSERT INTO {0} SELECT * FROM json_populate_recordset(NULL::{0}, $1::json)", table.name);
  Digest digest;
  boost::json::array batch;
  const auto flush = [&] {
    target.run(insert, {boost::json::serialize(batch)});
    batch.clear();
  };
  source.query(table.select(), {}, [&](const Row& row) {
    digest.add(batch.emplace_back(table.record(row)).get_object());
    if (batch.size() == rows_at_once) flush();
  });
  flush();
  return digest;
}

Digest read_back(const Table& table, Connection& target) {
  target.run(fmt::format("DECLARE all_{} CURSOR FOR {}", table.name, table.select()));
  Digest digest;
  for (std::int64_t before = -1; before != digest.rows;) {
    before = digest.rows;
    target.query(fmt::format("FETCH {} FROM all_{}", rows_at_once, table.name), {},
                 [&](const Row& row) { digest.add(table.record(row)); });
  }
  target.run("CLOSE ALL");
  return digest;
}

}  // namespace

std::map<std::string, std::int64_t> transfer(const std::string& path, const std::string& url) try {
  auto source = open_alone(path);
  const auto tables = tables_of(source);
  postgres::Session target(url, 1h);
  target.run("BEGIN");
  postgres::migrate(target);
  clear_for(tables, target);

  std::map<std::string, std::int64_t> rows;
  for (const auto& table : tables) {
    const Digest written = copy(table, source, target);
    if (read_back(table, target) != written) {
      throw Failure(fmt::format("the copy of {} differs from the original", table.name));
    }
    target.run("ANALYZE " + table.name);
    rows[table.name] = written.rows;
  }
  // Receivers tell a repeated push by its id, so none may be handed out again.
  target.run("SELECT setval(pg_get_serial_sequence('outbox', 'id'), $1 + 1, false)",
             {source.number("SELECT seq FROM sqlite_sequence WHERE name = 'outbox'")});
  target.run("COMMIT");
  return rows;
} catch (const Failure& failure) {
  throw Failure(fmt::format("nothing was moved: {}", failure.what()));
}

}  // namespace bot24::store
