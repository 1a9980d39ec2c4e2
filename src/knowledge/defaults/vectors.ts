// Searches of vector stores, which give only the best few matches.
import { NEAREST, PAGE } from "./lists.js";
import type { DefaultRow } from "./row.js";

const QDRANT = {
  ...NEAREST,
  from: "@qdrant/* qdrant_client",
  options: "limit",
  value: 10,
  see: "@qdrant/js-client-rest 1.18.0, qdrant-client 1.18.0",
  at: 1,
  client: /qdrant|collection_name|with_payload|[{,]\s*vector\b/i,
};

const LANGCHAIN = {
  ...NEAREST,
  from: "@langchain/* langchain*",
  value: 4,
  see: "@langchain/core 1.5.1, langchain-core 1.6.5",
  isPositional: true,
  client: /similarity|retriever|marginal/i,
  maker: /vector_?store|pgvector|chroma|faiss|qdrant|milvus|pinecone|weaviate|lancedb|elasticsearch/i,
} as const;

export const VECTORS: readonly DefaultRow[] = [
  {
    ...NEAREST,
    from: "chromadb",
    calls: "query",
    options: "nResults",
    value: 10,
    lift: "Pass `nResults`, or `n_results` in Python.",
    see: "chromadb 3.5.0",
    client: /query_?(texts|embeddings)/i,
  },
  {
    ...NEAREST,
    from: "@lancedb/lancedb lancedb",
    calls: "search vectorSearch nearestTo",
    given: /^(0|query)=/m,
    options: "limit",
    value: 10,
    lift: "Call `limit()` on the search.",
    see: "@lancedb/lancedb 0.37.1, lancedb 0.38.0-beta.4",
    at: 3,
    written: /^(?!.*\.limit\()/s,
    needs: "loop toArray toArrow to_list to_pandas to_pydantic to_polars",
    unless: "limit",
    client: /\.to_?(array|arrow|list|pandas|pydantic)\(/i,
  },
  { ...QDRANT, calls: "search query query_points recommend", lift: "Pass `limit`." },
  {
    ...QDRANT,
    ...PAGE,
    calls: "scroll",
    lift: "Pass the next page's offset on as `offset` until there is none.",
    cursors: "offset next_page_offset 1",
    flags: "next_page_offset",
  },
  {
    ...LANGCHAIN,
    calls: `similaritySearch similaritySearchWithScore similarity_search asimilarity_search similarity_search_with_score
      asimilarity_search_with_score similarity_search_by_vector asimilarity_search_by_vector
      similarity_search_with_relevance_scores asimilarity_search_with_relevance_scores max_marginal_relevance_search amax_marginal_relevance_search`,
    options: "k",
    lift: "Pass `k`.",
    at: 1,
  },
  {
    ...LANGCHAIN,
    calls: "asRetriever as_retriever",
    inFile: /^(?!.*\.search_kwargs)/s,
    options: "k search_kwargs.k",
    lift: 'Pass `k`, or `search_kwargs={"k": …}` in Python.',
  },
  {
    ...NEAREST,
    from: "llamaindex llama_index",
    calls: "asRetriever asQueryEngine as_retriever as_query_engine",
    path: /\.VectorStoreIndex\./,
    options: "similarityTopK topK retriever",
    value: 2,
    lift: "Pass `similarityTopK`, or `similarity_top_k` in Python.",
    see: "@llamaindex/core 0.6.22, llama-index-core 0.14.18",
    client: /retriever|engine/i,
  },
];
