-- For wrk with one thread: sends the requests of a file in order, and ends with a line of JSON.
-- Each request in the file follows a line with its size. Arguments: FILE PAUSE_MS [EXPECTED...]
-- The last answer that held none of the expected texts goes to the standard error.

local file, worker
sent, expected, stray = 0, 0, ""

function setup(thread) worker = thread end

function init(args)
  file = assert(io.open(args[1], "rb"))
  local pause = tonumber(args[2])
  -- wrk is faster without these two, so they exist only when wanted.
  if pause > 0 then
    function delay() return pause end
  end
  if args[3] then
    function response(_, _, body)
      for index = 3, #args do
        if body:find(args[index], 1, true) then
          expected = expected + 1
          return
        end
      end
      stray = body
    end
  end
end

function request()
  local size = file:read("*l")
  if not size then
    file:seek("set")
    size = file:read("*l")
  end
  sent = sent + 1
  return file:read(tonumber(size))
end

function done(summary, latency)
  local errors = summary.errors
  io.stderr:write(worker:get("stray"))
  print(string.format(
    '{"sent":%d,"answered":%d,"expected":%d,"failed":%d,"seconds":%f,"p50":%f,"p99":%f}',
    worker:get("sent"), summary.requests, worker:get("expected"),
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    summary.duration / 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
