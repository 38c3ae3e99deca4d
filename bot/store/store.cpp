#include "bot/store/store.hpp"

#include <future>

#include "bot/store/sqlite/sqlite_store.hpp"

namespace bot24::store {

bool is_postgres(std::string_view url) {
  return url.starts_with("postgresql://") || url.starts_with("postgres://");
}

std::optional<std::string> find_url_fault(const std::string& url) {
  if (url.find("://") == std::string::npos) return std::nullopt;
  return "must be the path of a SQLite file";
}

std::unique_ptr<Store> open(const Options& options) { return sqlite::open(options); }

void transact_and_wait(Store& store, const game::Chat& chat, Store::Work work) {
  const auto ended = std::make_shared<std::promise<std::exception_ptr>>();
  store.transact(chat, std::move(work),
                 [ended](std::exception_ptr error) { ended->set_value(std::move(error)); });
  if (const auto error = ended->get_future().get()) std::rethrow_exception(error);
}

}  // namespace bot24::store
