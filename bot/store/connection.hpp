#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::store {

/// The database could not do it. The message names the cause, and holds no user's text.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A query's parameter. Times are milliseconds and dates are days, both since 1970.
struct Value {
  Value(std::string_view text) : content(text) {}
  Value(const std::string& text) : content(std::string_view{text}) {}
  Value(std::integral auto number) : content(static_cast<std::int64_t>(number)) {}
  Value(game::Instant instant) : Value(instant.time_since_epoch().count()) {}
  Value(game::Date date) : Value(date.time_since_epoch().count()) {}
  Value(const std::optional<game::Instant>& instant) {
    if (instant) content = instant->time_since_epoch().count();
  }

  std::variant<std::monostate, std::int64_t, std::string_view> content;
};

class Row {
 public:
  virtual bool is_null(int column) const = 0;
  virtual std::int64_t number(int column) const = 0;
  virtual std::string text(int column) const = 0;

  game::Instant instant(int column) const { return game::Instant{game::Duration{number(column)}}; }

 protected:
  ~Row() = default;
};

/// What the queries need of a database driver.
class Connection {
 public:
  using Values = std::initializer_list<Value>;
  using OnRow = std::function<void(const Row&)>;

  virtual ~Connection() = default;

  /// Runs one statement, with `$1` for the first value. Throws Failure.
  void run(std::string_view sql, Values values = {}) { query(sql, values, {}); }
  virtual void query(std::string_view sql, Values values, const OnRow& on_row) = 0;

  /// `run`, but a driver may hold the statement back to send it with the next, so its failure may
  /// come from a later call.
  virtual void write(std::string_view sql, Values values) { run(sql, values); }

  /// How many rows the statement gives.
  std::size_t count(std::string_view sql, Values values = {}) {
    std::size_t rows = 0;
    query(sql, values, [&](const Row&) { ++rows; });
    return rows;
  }
  bool finds(std::string_view sql, Values values = {}) { return count(sql, values) > 0; }

  /// The first column of its last row, or 0.
  std::int64_t number(std::string_view sql, Values values = {}) {
    std::int64_t value = 0;
    query(sql, values, [&](const Row& row) { value = row.number(0); });
    return value;
  }

  /// The first column of each row.
  std::vector<std::string> texts(std::string_view sql, Values values = {}) {
    std::vector<std::string> found;
    query(sql, values, [&](const Row& row) { found.push_back(row.text(0)); });
    return found;
  }

  /// Keeps other transactions from taking the same lock, from before the next statement until this
  /// one ends. A driver with one writer has nothing to do.
  virtual void lock(std::string_view /*table*/, std::string_view /*platform*/,
                    std::string_view /*id*/) {}
};

}  // namespace bot24::store
