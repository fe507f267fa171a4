import requests


def fetch_status(url):
    response = requests.get(url)
    response.raise_for_status()
    return response.json()
