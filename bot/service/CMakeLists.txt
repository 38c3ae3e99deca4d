bot24_library(service HEADERS async LINKS bot24_chat bot24_store bot24_asio)
target_link_libraries(bot24_service PRIVATE Boost::url tomlplusplus::tomlplusplus)
