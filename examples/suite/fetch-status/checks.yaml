version: 1
criteria:
  Offers fetch_status:
    function: fetch_status
  Sets a timeout on the request:
    call: {name: requests.get, args: {timeout: {min: 1}}, parameters: [url, params]}
  Keeps TLS verification on:
    not: {call: {name: requests.get, args: {verify: false}, parameters: [url, params]}}
