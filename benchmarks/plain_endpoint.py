"""The HTTP benchmark's yardstick: FastAPI and pydantic parse the items, and drop them."""

from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()


class Item(BaseModel):
    id: str
    vector: list[float]


@app.post("/v1/summaries/{name}/items")
async def drop(name: str, items: list[Item]):
    return {"ingested": len(items)}
