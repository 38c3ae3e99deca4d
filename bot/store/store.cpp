#include "bot/store/store.hpp"

#include <future>

#include "bot/store/drivers.hpp"

namespace bot24::store {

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
