#include "bot/store/store.hpp"

#include <filesystem>
#include <future>

#include "bot/store/postgres/postgres_store.hpp"
#include "bot/store/postgres/url.hpp"
#include "bot/store/sqlite/sqlite_store.hpp"

namespace bot24::store {

bool is_postgres(std::string_view url) {
  return url.starts_with("postgresql://") || url.starts_with("postgres://");
}

std::optional<std::string> find_url_fault(const std::string& url) {
  if (is_postgres(url)) return postgres::find_url_fault(url);
  // A URL gone wrong must not become a file's name, which is logged, password and all.
  for (const auto* sign : {":/", "postgres:", "postgresql:", "host=", "dbname=", "password="}) {
    if (url.find(sign) != std::string::npos) {
      return "must be the path of a SQLite file, or start with postgresql://";
    }
  }
  return std::nullopt;
}

std::string name_of(const std::string& url) {
  return is_postgres(url) ? postgres::name_of(url)
                          : "the SQLite file " + std::filesystem::absolute(url).string();
}

std::unique_ptr<Store> open(const Options& options) {
  return is_postgres(options.url) ? postgres::open(options) : sqlite::open(options);
}

void transact_and_wait(Store& store, const game::Chat& chat, Store::Work work) {
  const auto ended = std::make_shared<std::promise<std::exception_ptr>>();
  auto end = ended->get_future();
  store.transact(chat, std::move(work),
                 [ended](std::exception_ptr error) { ended->set_value(std::move(error)); });
  if (const auto error = end.get()) std::rethrow_exception(error);
}

}  // namespace bot24::store
