#include "bot/store/store.hpp"

#include "bot/store/postgres/postgres_store.hpp"
#include "bot/store/postgres/url.hpp"
#include "bot/store/sqlite/sqlite_store.hpp"
#include "bot/store/waiting.hpp"

namespace bot24::store {

bool is_postgres(std::string_view url) {
  return url.starts_with("postgresql://") || url.starts_with("postgres://");
}

std::optional<std::string> find_url_fault(const std::string& url) {
  if (is_postgres(url)) return postgres::find_url_fault(url);
  if (url.find("://") == std::string::npos) return std::nullopt;
  return "must be the path of a SQLite file, or start with postgresql://";
}

std::unique_ptr<Store> open(const Options& options) {
  return is_postgres(options.url) ? postgres::open(options) : sqlite::open(options);
}

void transact_and_wait(Store& store, const game::Chat& chat, Store::Work work) {
  wait_until_done(
      [&](Store::Done done) { store.transact(chat, std::move(work), std::move(done)); });
}

}  // namespace bot24::store
